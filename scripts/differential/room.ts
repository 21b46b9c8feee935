// How much free memory each kind of statement asks for, which decides where a 1K program stops with report 4.
import { SYSVAR } from '../../src/basic/system-variables.ts';
import { FIRMWARE } from '../../src/emulator/rom.ts';
import { Rig } from './rig.ts';

const TEST_ROOM = 0x0ec5;
const STATEMENT_DONE = 0x0676;
const SETTING = ['FAST', 'LET b=1', 'LET b$="ab"', 'DIM c(2)', 'DIM m(2,2)', 'DIM d$(2,2)', 'FOR j=1 TO 1'];

// biome-ignore format: a table
const STATEMENTS = [
  'PRINT "a"', 'PRINT b$', 'PRINT 0', 'PRINT 1', 'PRINT 1.5', 'PRINT 1e-9', 'PRINT AT 1,1;', 'PRINT TAB 3;', 'PLOT 1,1',
  'FOR i=1 TO 1', 'FOR j=1 TO 1', 'FOR j=1 TO 1 STEP 1', 'NEXT j', 'GOSUB 50', 'IF 1 THEN REM', 'POKE 0,0', 'DIM z(9)',
  'LET a=1', 'LET b$="abcdefghi"', 'LET b$(1)="x"', 'LET d$(1)="x"', 'LET c(1)=1',
  ...['"abcdefghi"', 'b$(1 TO 1)', '"ab"(1)', 'd$(1,1)', 'INKEY$', 'b$+b$', 'CHR$ 1', 'STR$ 1'].map((text) => `LET a$=${text}`),
  ...['(b)', 'm(1,1)', 'PI', 'RND', 'b$<b$', 'VAL "1"', 'CODE b$', 'LEN b$', 'USR 3915'].map((number) => `LET b=${number}`),
  ...['+', '*', '/', '**', '=', ' AND '].map((operator) => `LET b=2${operator}3`),
  ...'- NOT INT ABS SGN PEEK SQR SIN COS TAN ASN ACS ATN LN EXP'.split(' ').map((name) => `LET b=${name} .7`),
];

/** For each statement, the most that it needs of the space between the workspace and the GOSUB stack. */
function roomNeeded(rom: Uint8Array): number[] {
  const rig = new Rig(rom, { ram: 16 });
  const { machine } = rig;
  for (const line of SETTING) rig.enter(line);
  const ready = machine.snapshot();
  return STATEMENTS.map((statement) => {
    machine.restore(ready);
    rig.enter(`10 ${statement}`);
    rig.place('GOTO 10');
    rig.tap('NEWLINE');
    rig.runTo(STATEMENT_DONE);
    const start = rig.word(SYSVAR.E_LINE);
    let most = 0;
    machine.setTrap(TEST_ROOM, () => {
      const { bc, sp } = machine.cpu;
      most = Math.max(most, rig.word(SYSVAR.STKEND) + bc - start + rig.word(SYSVAR.ERR_SP) - sp);
    });
    rig.runTo(STATEMENT_DONE);
    machine.clearTrap(TEST_ROOM);
    return most;
  });
}

export function compareRoom(sinclair: Uint8Array): (string | undefined)[] {
  const ours = roomNeeded(FIRMWARE);
  return roomNeeded(sinclair).map((theirs, index) =>
    theirs === ours[index] ? undefined : `${STATEMENTS[index]}: Sinclair's needs ${theirs} bytes, ours ${ours[index]}`,
  );
}
