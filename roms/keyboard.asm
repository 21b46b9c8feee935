; Reading the keyboard, and telling which key a scan stands for.

KEY_COUNT       equ 39          ; SHIFT aside

; Scans the keyboard in 755 T-states, and sets MARGIN from the 50/60 Hz link. With NMIs off it starts a sync.
; Out: L has a 0 for each half-row with a key down, SHIFT aside; H has a 0 in bits 1-5 for each column with a key
; down, and in bit 0 for SHIFT. A = MARGIN, BC = FEFEh. Keeps: E.
        org 02BBh
ScanKeyboard:
        ld hl,0FFFFh
        ld bc,0FE00h+PORT_KEYS
        in a,(c)
        or 1                    ; SHIFT is read afterwards
ScanRow:
        or 0E0h
        ld d,a
        and h
        ld h,a
        ld a,d
        add a,1                 ; carries if no key is down
        rr l
        jr ScanNextRow          ; 12
ScanNextRow:
        rlc b
        in a,(c)
        jr c,ScanRow
        rra                     ; back at the first half-row
        rl h
        add a,a
        add a,a
        add a,a
        sbc a,a
        and 55-31
        add a,31
        ld (MARGIN),a
        ret

; Finds the key in a scan.
; In: BC = scan. Out: carry set if there is exactly one key besides SHIFT; then HL = its entry in PlainKeys or
; ShiftedKeys, and A = DE = its number, 1-78. Otherwise H is kept.
        org 07BDh
DecodeKey:
        sra b
        sbc a,a
        and 256-KEY_COUNT
        add a,KEY_COUNT-6
        ld l,5
        call CountToZeroBit
        ld c,b
        ld l,1
        call nc,CountToZeroBit
        ccf
        ret nc
        ld e,a
        ld d,0
        ld hl,PlainKeys-1
        add hl,de
        scf
        ret

; Adds L to A for each bit of C up to its lowest 0. Out: carry set unless there is exactly one 0.
;@float
CountToZeroBit:
        add a,l
        scf
        rr c
        ld e,c
        inc e
        ret z
        jr c,CountToZeroBit
        scf
        ret

; Out: carry clear if BREAK is down. Then as ForgetKey.
        org 0F46h
TestBreak:
        ld a,7Fh
        in a,(PORT_KEYS)
        rra
; Takes no more keys until the keyboard has been idle. Out: A = FFh. Keeps: F, BC, DE, HL.
ForgetKey:
        ld a,0FFh
        ld (DEBOUNCE),a
        res KEY_READY,(iy+CDFLAG-SYSVARS)
        ret
