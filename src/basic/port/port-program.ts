export interface PortedLine {
  before: string;
  after: string[];
}
export function portProgram(..._: unknown[]): object {
  return {};
}
