// Generated programs: typed in, run, answered, broken into and continued.
import { BasicMaker, DECLARATIONS } from './basic-maker.ts';
import { Dice } from './dice.ts';
import type { Session } from './sessions.ts';

const SUBROUTINE = 900;

function block(dice: Dice, basic: BasicMaker, counters: string): string[] {
  const [counter] = counters;
  const inner = (): string[] => dice.several(1, 2, () => block(dice, basic, counters.slice(1))).flat();
  const range = (): string =>
    dice.pick([
      '1 TO 3',
      '0 TO 1 STEP .25',
      '3 TO 1 STEP -1',
      '2 TO 1',
      '1 TO 5 STEP -2',
      '1 TO 12',
      '0 TO .3 STEP .1',
    ]);
  return dice.weighted([
    [20, () => [basic.statement()]],
    [counter ? 3 : 0, () => [`FOR ${counter}=${range()}`, ...inner(), `NEXT ${counter}`]],
    [1, () => [`GOSUB ${SUBROUTINE}`]],
    [1, () => [`${dice.pick(['', 'IF a>b THEN '])}GOTO @`]],
    [1, () => [`INPUT ${dice.oneIn(2) ? basic.numberTarget() : dice.pick(['a$', 'n$', 'c$', 'd$(1)', 'a$(1 TO 2)'])}`]],
  ]);
}

/** Even numbers are for 16K and odd ones for 1K. */
export function makeProgram(seed: number): Session {
  const dice = new Dice(seed);
  const basic = new BasicMaker(dice);
  const ram = seed % 2 === 0 ? 16 : 1;
  const body = dice.several(1, ram === 1 ? 4 : 10, () => block(dice, basic, 'jk')).flat();
  const lines = body.map(
    (text, index) => `${10 * index + 10} ${text.replace('@', `${10 * index + dice.between(11, 40)}`)}`,
  );
  if (body.some((text) => text.startsWith('GOSUB'))) {
    lines.push(`${SUBROUTINE - 1} STOP`, `${SUBROUTINE} ${basic.statement()}`, `${SUBROUTINE + 1} RETURN`);
  }
  const text = lines.join(' ');
  const declarations = DECLARATIONS.filter((line) => ram === 16 || text.includes(line.slice(4).replace(/[=(].*/, '')));
  const afterwards = (): string =>
    dice.weighted([
      [4, () => 'CONT'],
      [
        text.includes('INPUT') ? 8 : 0,
        () => dice.pick([basic.number(1), basic.string(1), basic.literal(), '5', 'STOP']),
      ],
      [2, () => basic.statement()],
      [1, () => dice.pick(['RUN', 'RUN 20', 'INPUT a', 'NEW', `GOSUB ${SUBROUTINE}`, 'NEXT j', 'FOR j=1 TO 2'])],
    ]);
  const endless = dice.oneIn(20) ? ['950 GOTO 950', '!BREAK GOTO 950', '!BREAK CONT', '950'] : [];
  const mode = dice.oneIn(10) ? [] : ['FAST'];
  return { ram, steps: [...mode, ...lines, ...declarations, 'GOTO 1', ...dice.several(1, 4, afterwards), ...endless] };
}
