; SAVE and LOAD. A tape holds a silence, the name with bit 7 set in its last character, and memory from VERSN up
; to E_LINE. A byte goes high bit first; a 0 is a burst of 4 pulses and a 1 of 9.
;
; From SaveNamed or LoadNamed, a tape can be dealt with from outside by going on at ApplyMode.

; Moves HL on to the next byte to save or load. At E_LINE it ends the caller instead, and restarts the picture.
        org 01FCh
NextTapeAddress:
        inc hl
        ld de,(E_LINE)
        or a
        sbc hl,de
        add hl,de
        ret c
        pop hl                  ; runs on into ApplyMode

; Report F.
        org 02F4h
NoName:
        rst 08h
        db ERR_NO_NAME

; SAVE, with CH_ADD at the name's expression.
Save:
        call ReadTapeName
        ex de,hl
        jr c,NoName
; SAVE, in FAST mode. In: HL = name.
SaveNamed:
        ld de,4771              ; 5.1 seconds
SaveSilence:
        djnz SaveSilence
        call BreakFromTape
        dec de
        ld a,e
        or d
        jr nz,SaveSilence
SaveName:
        call SaveByte
        ld a,(hl)
        inc hl
        rla
        jr nc,SaveName
        ld hl,VERSN-1
SaveMemory:
        call NextTapeAddress
        call SaveByte
        jr SaveMemory

; Sends the byte at HL to the tape, in FAST mode. Gives report D if BREAK is pressed.
; A pulse is high for 492 T-states and low for 483, and a bit ends with 1.5 ms low.
; Keeps: D, HL.
        org 031Eh
SaveByte:
        ld e,(hl)
        scf                     ; a 1 follows the byte through E, to mark its end
SaveBit:
        rl e
        ret z
        ld c,4
        jr nc,SavePulse
        ld c,9
SavePulse:
        out (PORT_SYNC_OFF),a
        ld b,33
SavePulseHigh:
        djnz SavePulseHigh
        call BreakFromTape      ; reading the port ends the high half
        ld a,i                  ; 9
        ld b,29
SavePulseLow:
        djnz SavePulseLow
        dec c
        jr nz,SavePulse
SaveGap:
        or a
        djnz SaveGap
        jr SaveBit

; Gives report D if BREAK is down. Keeps: BC, DE, HL.
;@float
BreakFromTape:
        ld a,i                  ; 9, for SaveByte's timing
        call TestBreak
        ret c
        rst 08h
        db ERR_BREAK

; LOAD, with CH_ADD at the name's expression.
        org 0340h
Load:
        call ReadTapeName
; LOAD, in FAST mode. In: DE = name, or carry set to take any program.
LoadNameOrAny:
        rl d
        rrc d
; In: DE = name, or bit 7 of D set to take any program; Z set if the tape has just been silent.
; This point is passed again after every 5.4 ms of silence.
LoadNamed:
        jr nz,LoadSkip
        ld h,d
        ld l,e
LoadName:
        call LoadByte
        jr z,LoadNamed
        ld a,c
        cp (hl)
        inc hl
        jr z,LoadNameAgrees
        bit 7,d
        jr z,LoadSkip
LoadNameAgrees:
        rla
        jr nc,LoadName
        ld hl,E_LINE+1
        inc (hl)                ; so that half of the new E_LINE cannot end the load
        ld l,low VERSN
LoadMemory:
        ld d,0                  ; from here on, a failure leaves nothing worth keeping
        call LoadByte
        jr z,New
        ld (hl),c
        call NextTapeAddress
        jr LoadMemory
LoadSkip:
        call LoadByte
        jr nz,LoadSkip
        jr LoadNamed

; Reads a byte from the tape. Out: Z set if there was silence instead, else C = byte. Keeps: DE, HL.
LoadByte:
        ld c,1                  ; reaches the carry after eight bits
LoadBit:
        ld b,0
LoadGap:
        ld a,7Fh
        in a,(PORT_KEYS)
        out (PORT_SYNC_OFF),a   ; draws the pattern that shows the machine is listening
        rra
        jr nc,LoadBreak
        add a,a
        rla
        jr c,LoadBurst
        djnz LoadGap
        xor a
        ret
LoadBurst:
        call TimeBurst
        cp 53                   ; 0.57 ms
        jr c,LoadBit
        add a,256-125           ; 1.9 ms
        rl c
        jr nc,LoadBit
        sbc a,a
        ret
LoadBreak:
        ld a,d
        or a
        jr z,New
        jr TapeBreak

; Report D.
        org 03A6h
TapeBreak:
        rst 08h
        db ERR_BREAK

; Waits until the signal has been low for 0.41 ms. Out: A = time taken, in units of 60 T-states. Keeps: C, DE, HL.
;@float
TimeBurst:
        push de
        ld e,0
BurstHigh:
        ld b,22
BurstSample:
        inc e
        push af                 ; 11
        pop af                  ; 10
        in a,(PORT_KEYS)
        rla
        jr c,BurstHigh
        djnz BurstSample
        ld a,e
        pop de
        ret

; Evaluates a tape's name and stops the picture. The last character is inverted where it lies, as the tape has it.
; Out: DE = name; carry set if it is empty.
;@float
ReadTapeName:
        call Expression
        xor a
        call RequireType
        call IsRunning
        jp z,CheckPassed        ; whatever follows the name is ignored
        call SuspendDisplay
        call StackFetch
        ld a,b
        or c
        scf
        ret z
        ld h,d
        ld l,e
        add hl,bc
        dec hl
        set 7,(hl)
        ret
