// The CB opcodes: rotations, shifts, BIT, RES and SET.
import type { Cpu } from '../cpu.ts';
import { shift, testBit } from './alu.ts';
import { readToChange } from './transfers.ts';

const MEMORY_OPERAND = 6;
const BIT_GROUP = 1;

export function runBitInstruction(cpu: Cpu): void {
  const opcode = cpu.fetch();
  const register = opcode & 7;
  if (register === MEMORY_OPERAND) {
    runBitInstructionAt(cpu, opcode, cpu.hl);
    return;
  }
  const value = cpu.numbered(register);
  if (opcode >> 6 === BIT_GROUP) testBit(cpu, value & bitOf(opcode), value);
  else cpu.setNumbered(register, change(cpu, opcode, value));
}

/** After DD CB or FD CB, an opcode that names a register works on memory and copies the result there. */
export function runBitInstructionAt(cpu: Cpu, opcode: number, address: number): void {
  const value = readToChange(cpu, address);
  if (opcode >> 6 === BIT_GROUP) {
    testBit(cpu, value & bitOf(opcode), cpu.memptr >> 8);
    return;
  }
  const result = change(cpu, opcode, value);
  cpu.write(address, result);
  cpu.setNumbered(opcode & 7, result);
}

function bitOf(opcode: number): number {
  return 1 << ((opcode >> 3) & 7);
}

function change(cpu: Cpu, opcode: number, value: number): number {
  if (opcode < 0x40) return shift(cpu, opcode >> 3, value);
  const bit = bitOf(opcode);
  return opcode < 0xc0 ? value & ~bit : value | bit;
}
