// Five-byte floating point: reading it, writing it, and the value that a typed number gets.

/** `mantissa * 2 ** exponent`, with the mantissa zero or exactly 32 bits long. */
interface Float {
  mantissa: bigint;
  exponent: number;
}

const ZERO: Float = { mantissa: 0n, exponent: 0 };
/** The exponent byte is 128 when the mantissa is read as a fraction. */
const BIAS = 128 + 32;

function bitLength(value: bigint): number {
  return value.toString(2).length;
}

/** Rounds to 32 bits, halves upward. */
function rounded(value: bigint, exponent: number): Float {
  if (value === 0n) return ZERO;
  const excess = bitLength(value) - 32;
  if (excess <= 0) return { mantissa: value << BigInt(-excess), exponent: exponent + excess };
  return rounded(((value >> BigInt(excess - 1)) + 1n) >> 1n, exponent + excess);
}

class Overflow extends Error {}

function inRange(float: Float): Float {
  const byte = float.exponent + BIAS;
  if (byte > 255) throw new Overflow();
  if (byte === 0) return { mantissa: 1n << 31n, exponent: 1 - BIAS };
  return byte < 0 ? ZERO : float;
}

function integer(value: number): Float {
  return rounded(BigInt(value), 0);
}

/** The smaller addend is rounded to the larger one's last place first. */
function add(a: Float, b: Float): Float {
  if (a.mantissa === 0n) return b;
  if (b.mantissa === 0n) return a;
  const [large, small] = a.exponent >= b.exponent ? [a, b] : [b, a];
  const aligned = (((small.mantissa << 1n) >> BigInt(large.exponent - small.exponent)) + 1n) >> 1n;
  return inRange(rounded(large.mantissa + aligned, large.exponent));
}

function multiply(a: Float, b: Float): Float {
  return inRange(rounded(a.mantissa * b.mantissa, a.exponent + b.exponent));
}

/** Only 33 bits of quotient are found, so one that begins with a 0 is cut short and not rounded. */
function divide(a: Float, b: Float): Float {
  return inRange(rounded((a.mantissa << 32n) / b.mantissa, a.exponent - b.exponent - 32));
}

function toBytes({ mantissa, exponent }: Float, negative = false): number[] {
  if (mantissa === 0n) return [0, 0, 0, 0, 0];
  const bits = Number(mantissa);
  return [
    exponent + BIAS,
    ((bits >>> 24) & 127) | (negative ? 128 : 0),
    (bits >>> 16) & 255,
    (bits >>> 8) & 255,
    bits & 255,
  ];
}

function withoutOverflow(convert: () => number[]): number[] | undefined {
  try {
    return convert();
  } catch (error) {
    if (error instanceof Overflow) return undefined;
    throw error;
  }
}

/**
 * The hidden value that a ZX81 gives to digits such as `1.5E3`, or `undefined` if it finds them too big.
 * It rounds after every digit, so `.5` comes out just under a half.
 */
export function typedNumber(digits: string): number[] | undefined {
  const [significand, power = '0'] = digits.split('E');
  const [whole, fraction = ''] = significand.split('.');
  const ten = integer(10);
  return withoutOverflow(() => {
    let value = ZERO;
    for (const digit of whole) value = add(multiply(value, ten), integer(Number(digit)));
    let place = integer(1);
    for (const digit of fraction) {
      place = divide(place, ten);
      value = add(value, multiply(integer(Number(digit)), place));
    }
    const scale = Number(power) < 0 ? divide : multiply;
    let remaining = Math.min(Math.abs(Number(power)), 255);
    for (; remaining >= 7; remaining -= 7) value = scale(value, integer(1e7));
    for (; remaining > 0; remaining--) value = scale(value, ten);
    return toBytes(value);
  });
}

/** The five bytes nearest to `value`, or `undefined` if it is too big. */
export function nearestNumber(value: number): number[] | undefined {
  if (!(Math.abs(value) < 2 ** 127)) return undefined;
  const SCALE = 200;
  const whole = BigInt(Math.round(Math.abs(value) * 2 ** SCALE));
  return withoutOverflow(() => toBytes(inRange(rounded(whole, -SCALE)), value < 0));
}

export function numberValue(bytes: ArrayLike<number>): number {
  if (bytes[0] === 0) return 0;
  const mantissa = (bytes[1] | 128) * 2 ** 24 + (bytes[2] << 16) + (bytes[3] << 8) + bytes[4];
  return (bytes[1] & 128 ? -mantissa : mantissa) * 2 ** (bytes[0] - BIAS);
}
