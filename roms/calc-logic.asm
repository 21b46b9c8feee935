; Comparisons, logic and signs.

; (x y -- truth) for two numbers or two strings, as BERG says.
; Every comparison is x>y, y>x or x=y, or the opposite of one of those. Numbers are compared by subtracting them.
;@float
OpCompare:
        ld a,b
        and 7
        sub CALC_GREATER and 7
        jr nc,CompareChosen
        add a,3                 ; sets carry, which asks for the opposite
CompareChosen:
        dec a                   ; -1 for x>y, 0 for y>x, 1 for x=y
        push af
        push bc
        call z,CalcExchange
        pop bc
        bit 4,b
        push af
        call z,OpSubtract
        pop af
        call nz,SubtractStrings
        call CalcPointers
        pop bc
        djnz CompareOrder
        call OpNot
        jr CompareOpposite
CompareOrder:
        call OpIsPositive
CompareOpposite:
        rr c
        ret nc
; (x -- NOT x) Out: HL = top entry. Keeps: C.
OpNot:
        ld a,(hl)
        cp 1
        jr FpTruth

; (x -- x>0) Out: HL = top entry. Keeps: C.
OpIsPositive:
        call OpNegate
; (x -- x<0)
OpIsNegative:
        inc hl
        ld a,(hl)
        rla
        jr FpTruth

; (x y -- x OR y)
OpOr:
        ld a,(de)
        or a
        ret z
FpOne:
        scf
        jr FpTruth

; (x y -- x AND y) Five zeros are also an empty string.
OpAnd:
        ld a,(de)
        or a
        ret nz
; Makes the top entry 0.
FpZero:
        or a
; Makes the top entry 1 if carry is set, or else 0. Out: HL = top entry. Keeps: AF, C, DE.
FpTruth:
        ld hl,(STKEND)
        ld b,NUMBER_SIZE
FpClearByte:
        dec hl
        ld (hl),0
        djnz FpClearByte
        ret nc
        ld (hl),EXPONENT_BIAS+1
        ret

; (x -- SGN x)
;@float
OpSgn:
        ld a,(hl)
        or a
        ret z
        inc hl
        bit 7,(hl)
        call FpOne
        ret z
; (x -- -x) Keeps: BC, DE, HL.
OpNegate:
        ld a,(hl)
        or a
        ret z
        inc hl
        ld a,(hl)
        xor 80h
        ld (hl),a
        dec hl
        ret

; (x -- ABS x)
;@float
OpAbs:
        inc hl
        res 7,(hl)
        ret
