// The command's two outputs. Names and listings from files pass through here, and must not steer the terminal.

export interface Streams {
  stdout: { write(text: string): unknown };
  stderr: { write(text: string): unknown };
}

export class Terminal {
  private readonly streams: Streams;

  constructor(streams: Streams) {
    this.streams = streams;
  }

  /** The result, on standard output. */
  print(text: string): void {
    this.streams.stdout.write(`${text.split('\n').map(printable).join('\n')}\n`);
  }

  /** One line of anything else, on standard error. */
  note(line: string): void {
    this.streams.stderr.write(`${printable(line)}\n`);
  }
}

function printable(line: string): string {
  return line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (control) => (control === '\t' ? control : '\ufffd'));
}
