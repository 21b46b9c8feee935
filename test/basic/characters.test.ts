import { describe, expect, it } from 'vitest';
import { codeOf, codesToText, KEYWORD, screenCharacter, textToCodes } from '../../src/basic/characters.ts';
import { nearestNumber, numberValue, typedNumber } from '../../src/basic/numbers.ts';
import { isErrorReport, reportMeaning } from '../../src/basic/reports.ts';
import { PROGRAM_START, SYSTEM_VARIABLES } from '../../src/basic/system-variables.ts';

describe('characters', () => {
  it('have the codes of the ZX81', () => {
    expect(textToCodes(' ▛"£.09Az█▗')).toEqual([0, 7, 11, 12, 27, 28, 37, 38, 63, 128, 135]);
    expect(codeOf('!')).toBeUndefined();
  });

  it('fill one cell of the screen each', () => {
    for (let code = 0; code < 256; code++) expect(screenCharacter(code)).toHaveLength(1);
    expect([176, 128, 118].map(screenCharacter)).toEqual(['K', '█', '?']);
  });

  it('are spaced as LIST spaces them', () => {
    const { IF, RND, THEN, PRINT, AT } = KEYWORD;
    expect(codesToText([IF, RND, THEN, PRINT, AT, 29, 126, 129, 0, 0, 0, 0, 26, 166])).toBe(
      'IF RND THEN PRINT AT 1,[A]',
    );
  });
});

describe('numbers', () => {
  it.each([
    ['0', '0000000000'],
    ['1', '8100000000'],
    ['10', '8420000000'],
    ['.5', '7f7fffffff'],
    ['.1', '7d4ccccccc'],
    ['1E38', 'ff16769952'],
    ['1E-38', '0259c7dceb'],
    ['3.7400E34', 'f3667ecbb6'],
    ['1E-64', '0000000000'],
  ])('%s gets the value that typing it gives', (digits, bytes) => {
    expect(Buffer.from(typedNumber(digits) ?? []).toString('hex')).toBe(bytes);
  });

  it('can be too big', () => {
    expect(typedNumber('1.8E38')).toBeUndefined();
    expect(nearestNumber(2e38)).toBeUndefined();
  });

  it('can be exact', () => {
    expect(nearestNumber(Math.PI)).toEqual([0x82, 0x49, 0x0f, 0xda, 0xa2]);
    expect(numberValue(nearestNumber(-0.5) ?? [])).toBe(-0.5);
  });
});

it('reports have meanings', () => {
  expect([reportMeaning(3), reportMeaning('B')]).toEqual(['subscript out of range', 'integer out of range']);
  expect(['0', '2', '9', 'D'].map(isErrorReport)).toEqual([false, true, false, false]);
});

it('system variables do not overlap', () => {
  for (const [index, { address, size }] of SYSTEM_VARIABLES.entries()) {
    expect(address + size).toBeLessThanOrEqual(SYSTEM_VARIABLES[index + 1]?.address ?? PROGRAM_START);
  }
});
