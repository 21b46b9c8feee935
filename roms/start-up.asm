; Power-on and NEW: measures and clears the memory, and lays out an empty program.

GOSUB_END       equ 3Eh         ; high byte of the word under the GOSUB stack; no line number has it

; NEW: starts afresh below RAMTOP.
        org 03C3h
New:
        call SuspendDisplay
        ld bc,(RAMTOP)
        dec bc
; Starts afresh with whatever RAM there is up to address BC. NMIs must be off.
MeasureRam:
        ld l,c
        ld h,b
        ld a,(high SYSVARS)-1
ClearRam:
        ld (hl),0
        dec hl
        cp h
        jr nz,ClearRam
        inc hl
        inc (hl)                ; RAM ends at an echo of this byte, or at anything else that would not clear
        or a
FindRamEnd:
        sbc hl,bc
        add hl,bc
        inc hl
        jr nc,RamMeasured
        ld a,(hl)
        or a
        jr z,FindRamEnd
RamMeasured:
        ld (RAMTOP),hl
; Lays out an empty machine with its stack under HL.
Initialise:
        ld sp,hl
        ld hl,GOSUB_END*256
        push hl
        push hl
        ld (ERR_SP),sp
        pop hl
        ld iy,SYSVARS
        im 1
        ld a,high Glyphs
        ld i,a
        ld hl,PROGRAM
        ld (D_FILE),hl
        ld bc,25*256+NEWLINE
EmptyDisplay:
        ld (hl),c
        inc hl
        djnz EmptyDisplay
        ld (VARS),hl
        call Clear
        set SLOW_WANTED,(iy+CDFLAG-SYSVARS)
        jr StartEditing
