// Parsers for the values of options.
import { InvalidArgumentError } from 'commander';

export function numberAmong(choices: readonly number[]): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(/k$/i, ''));
    if (!choices.includes(value)) throw new InvalidArgumentError(`Choose one of ${choices.join(', ')}.`);
    return value;
  };
}

export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (!(value >= least && value <= most)) throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return value;
  };
}

/** The text for the end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
