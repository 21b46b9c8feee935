import { expect, it } from 'vitest';
import { MARK_COLOURS } from '../../../src/emulator/debug/beam.ts';
import { describeOnBothRoms } from '../../support/roms.ts';
import { debuggingCode, runToAddress, times } from './support.ts';

const COUNTING = `
start:  ld bc,0
loop:   inc bc
        ld (count),bc
        jr loop
count:  dw 0`;

const CALLS = `
start:  ld b,3
first:  call outer
second: rst 28h
        db 0A1h,0A4h,0Fh,02h,34h
third:  call inline
        db 1,2
fourth: ld hl,buffer
        ld de,buffer+1
        ld bc,3
copy:   ldir
last:   ret
outer:  push bc
middle: pop bc
        call delay
        ret
delay:  ld hl,2000
wait:   dec hl
        ld a,h
        or l
        jr nz,wait
        ret
inline: pop hl
        inc hl
        inc hl
        jp (hl)
buffer: db 9,0,0,0`;

const ACCESSES = `
start:  ld a,5
store:  ld (cell),a
        inc a
mirror: ld (cell+8000h),a
fetch:  ld a,(cell)
        ld bc,0FBFEh
keys:   in a,(c)
        ld a,7
sound:  out (0CFh),a
        jr start
cell:   db 0`;

describeOnBothRoms('debugging machine code', (rom) => {
  const pcAfter = (debug, action) => action() && debug.registers().pc;

  it('steps past the display for frames on end, and counts only its own T-states', () => {
    const { debug, at } = debuggingCode(rom, COUNTING);
    runToAddress(debug, at('loop'));
    const stops = times(3000, () => ({ ...debug.stepInstruction(), pc: debug.registers().pc }));
    expect(new Set(stops.map(({ pc }) => pc))).toEqual(new Set([at('loop'), at('loop') + 1, at('loop') + 5]));
    expect(stops.map(({ programTStates }) => programTStates)).toEqual(times(1000, () => [6, 20, 12]).flat());
    expect(Math.max(...stops.map(({ tStates }) => tStates))).toBeGreaterThan(39_000);
    expect(debug.registers().bc).toBe(1000);
  });

  it('steps into the display when asked', () => {
    const { debug, at } = debuggingCode(rom, COUNTING);
    runToAddress(debug, at('loop'));
    debug.includeDisplay = true;
    expect(times(40, () => pcAfter(debug, () => debug.stepInstruction()))).toContain(0x66);
  });

  it('steps back over the same instructions, across the picture', () => {
    const { debug, at } = debuggingCode(rom, COUNTING);
    runToAddress(debug, at('loop'));
    const seen = [];
    const visit = (stop) => ({ stop, state: [debug.emulator.machine.time, debug.registers()] });
    while (!(seen.at(-4)?.stop.tStates > 1000)) seen.push(visit(debug.stepInstruction()));
    const back = times(8, () => visit(debug.backInstruction()));
    expect(back.map(({ state }) => state).reverse()).toEqual(seen.slice(-9, -1).map(({ state }) => state));
    expect(back[0].stop.tStates).toBe(-seen.at(-1).stop.tStates);
  });

  it('pauses in the program, wherever in the frame the machine was', () => {
    const { debug, at } = debuggingCode(rom, COUNTING);
    runToAddress(debug, at('loop'));
    for (let tries = 0; tries < 12; tries++) {
      debug.emulator.run(0.0037);
      debug.pause();
      expect([0, 1, 5]).toContain(debug.registers().pc - at('loop'));
    }
  });

  it('steps over calls, inline bytes and LDIR, and out past what was pushed', () => {
    const { debug, at } = debuggingCode(rom, CALLS);
    runToAddress(debug, at('first'));
    const over = () => pcAfter(debug, () => debug.stepInstruction('over'));
    expect(times(3, over)).toEqual(['second', 'third', 'fourth'].map(at));
    expect(times(4, over).slice(2)).toEqual(['copy', 'last'].map(at));
    expect([...debug.peek(at('buffer'), 4)]).toEqual([9, 9, 9, 9]);
    debug.setRegister('pc', at('first'));
    times(2, () => debug.stepInstruction());
    expect(debug.registers().pc).toBe(at('middle'));
    expect(pcAfter(debug, () => debug.stepInstruction('out'))).toBe(at('second'));
  });

  it('stops at an address where a condition on the registers holds', () => {
    const { debug, at } = debuggingCode(rom, COUNTING);
    runToAddress(debug, at('loop'), 'BC=0x123 AND PEEK count=C');
    expect(debug.registers().bc).toBe(0x123);
    expect(runToAddress(debug, at('loop'), 'BC=300h').programTStates).toBe((0x300 - 0x123) * 38);
  });

  it('stops after reads, writes and ports, and names the instruction', () => {
    const { debug, at } = debuggingCode(rom, ACCESSES);
    runToAddress(debug, at('start'));
    debug.addBreakpoint({ kind: 'write', address: at('cell') });
    debug.addBreakpoint({ kind: 'read', address: at('start'), length: at('cell') + 1 - at('start') });
    debug.addBreakpoint({ kind: 'input', port: 0xfe });
    debug.addBreakpoint({ kind: 'output', port: 0xcf, condition: 'VALUE=7' });
    debug.addBreakpoint({ kind: 'output', port: 0xfe });
    const round = [
      { kind: 'write', address: at('cell'), value: 5, instruction: at('store') },
      { kind: 'write', address: at('cell') + 0x8000, value: 6, instruction: at('mirror') },
      { kind: 'read', address: at('cell'), value: 6, instruction: at('fetch') },
      { kind: 'input', address: 0xfbfe, value: 0x7f, instruction: at('keys') },
      { kind: 'output', address: 0x07cf, value: 7, instruction: at('sound') },
    ];
    const next = ['store', 'mirror', 'fetch', 'keys', 'sound'].map((label, index) => at(label) + (index < 3 ? 3 : 2));
    expect(times(1500, () => [debug.run().access, debug.registers().pc])).toEqual(
      times(300, () => round.map((access, index) => [access, next[index]])).flat(),
    );
  });

  it('goes back to each write of an address in turn, and stays put when there is none', () => {
    const { debug, at } = debuggingCode(rom, ACCESSES.replace('jr start', 'ret'));
    debug.emulator.run(2.5);
    const { time } = debug.emulator.machine;
    expect(debug.backToWrite(at('start'))).toBeUndefined();
    expect(debug.emulator.machine.time).toBe(time);
    expect(debug.backToWrite(at('cell')).access).toMatchObject({ value: 6, instruction: at('mirror') });
    expect([debug.registers().pc, debug.peek(at('cell'))[0]]).toEqual([at('mirror'), 5]);
    expect(pcAfter(debug, () => debug.backToWrite(at('cell')))).toBe(at('store'));
  });

  it('shows the beam, with sync, NMI and WAIT where they fell', () => {
    const { debug, at } = debuggingCode(rom, COUNTING);
    runToAddress(debug, at('loop'), 'BC=1000');
    const lastTextLine = 56 + 191;
    while (debug.beam().line < lastTextLine + 20 || debug.beam().line > 290) debug.run(0.001);
    const { line, nmiEnabled, picture } = debug.beam();
    const row = (y) =>
      Array.from({ length: 207 }, (_, t) =>
        picture.rgba
          .slice(4 * (y * 414 + 2 * t))
          .subarray(0, 3)
          .join(),
      );
    const count = (y, mark) => row(y).filter((colour) => colour === MARK_COLOURS[mark].join()).length;
    expect(nmiEnabled).toBe(true);
    expect([count(100, 'sync'), count(100, 'nmi'), count(100, 'wait')]).toEqual([16, 0, 0]);
    expect(row(100)[0]).toBe(MARK_COLOURS.sync.join());
    expect(count(line - 2, 'nmi') + count(line - 2, 'wait')).toBe(16);
    expect(count(line - 2, 'wait')).toBeGreaterThan(8);
    expect([row(line - 1)[100], row(line + 1)[100]]).toEqual(['255,255,255', '178,178,178']);
    expect(row(306)[100]).toBe(Uint8ClampedArray.from(MARK_COLOURS.sync, (level) => level * 0.7).join());
    const before = debug.pause() && debug.beam();
    const { tStates } = debug.stepInstruction();
    expect((debug.beam().line - before.line) * 207 + debug.beam().tState - before.tState).toBe(tStates);
  });
});
