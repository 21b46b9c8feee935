// Splits a line of assembly source into tokens.
import { Fault } from './errors.ts';

export interface Token {
  kind: 'name' | 'number' | 'string' | 'symbol';
  /** As written, except that a string has lost its quotes and escapes. */
  text: string;
  /** The text in lower case, for matching keywords and punctuation. Empty for a string, which matches neither. */
  word: string;
}

const MAX_LINE_LENGTH = 2000;

const TOKEN =
  /\s*(?:(?<end>;|$)|(?<name>af'|[a-z_.@?][\w.@?]*)|(?<number>\d\w*|[$#][\da-f]\w*|%[01]+\b)|(?<string>"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|(?<symbol><<|>>|<=|>=|==|!=|<>|&&|\|\||[-+*/%&|^~!<>=(),:$]))/iy;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', a: '\x07' };

export function tokenize(line: string): Token[] {
  if (line.length > MAX_LINE_LENGTH) throw new Fault(`the line is longer than ${MAX_LINE_LENGTH} characters`);
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (;;) {
    const start = TOKEN.lastIndex;
    const found = TOKEN.exec(line)?.groups;
    if (!found) throw unreadable(line.slice(start).trimStart());
    if (found.end !== undefined) return tokens;
    if (found.string) tokens.push({ kind: 'string', text: unquote(found.string), word: '' });
    else if (found.name) tokens.push(token('name', found.name));
    else if (found.number) tokens.push(token('number', found.number));
    else tokens.push(token('symbol', found.symbol));
  }
}

export function token(kind: Token['kind'], text: string): Token {
  return { kind, text, word: text.toLowerCase() };
}

/** Quotes source text for a message, with control characters made harmless. */
export function quote(text: string): string {
  return `"${printable(text)}"`;
}

export function printable(text: string): string {
  return text.replace(/[\p{C}\u2028\u2029]/gu, '?');
}

export function splitAtCommas(tokens: Token[]): Token[][] {
  if (tokens.length === 0) return [];
  const parts: Token[][] = [[]];
  for (const each of tokens) {
    if (each.word === ',') parts.push([]);
    else parts[parts.length - 1].push(each);
  }
  return parts;
}

function unreadable(rest: string): Fault {
  const [first] = rest;
  return new Fault(/["']/.test(first) ? 'a closing quote is missing' : `unexpected character ${quote(first)}`);
}

function unquote(text: string): string {
  const inside = text.slice(1, -1);
  if (text[0] === "'") return inside.replaceAll("''", "'");
  return inside.replace(/\\(x[\da-f]{1,2}|[0-7]{1,3}|.)/gi, (_, code: string) => {
    if (/^x./i.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  });
}
