; Printing characters, keywords, strings and line numbers.

; Prints one digit of HL, or the padding in E in place of a leading 0.
; In: BC = minus the digit's place value; E = a space, or FFh for nothing. Out: HL = remainder; E = "0" once a
; digit has been printed. Keeps: BC, D.
        org 07E1h
PrintPlace:
        xor a
CountPlace:
        inc a
        add hl,bc
        jr c,CountPlace
        sbc hl,bc
        dec a
        jr z,PrintPadding
; Prints A as a digit, or from 10 up as a letter. Out: E = "0". Keeps: BC, D, HL.
PrintDigit:
        ld e,CH_0
        add a,e
; As RST 10h.
PrintCharacter:
        jp PrintChar

; As RST 10h, noting that a keyword would now need a space before it.
PrintVisible:
        res NO_LEAD_SPACE,(iy+FLAGS-SYSVARS)
; As RST 10h, without that note.
PrintAsItIs:
        exx
        push hl
        call SendChar
        pop hl
        exx
        ret

PrintPadding:
        ld a,e
        or a
        ret m
        jr PrintAsItIs

SendChar:
        bit TO_PRINTER,(iy+FLAGS-SYSVARS)
        jr nz,PrinterChar
; Puts A on the screen, lengthening a collapsed row if need be. Gives report 5 when the screen is full.
; Keeps: A.
ScreenChar:
        ld d,a
ScreenCharAgain:
        ld bc,(S_POSN)
        ld a,(DF_SZ)
        cp b
        jr z,ScreenFull
        dec b
        jp m,ScreenFull         ; the lower screen has overflowed
        ld a,d
        cp NEWLINE
        jr z,ScreenNewline
        dec c
        jr nz,ScreenStore
        call LocateRow
        jr ScreenCharAgain
ScreenStore:
        ld hl,(DF_CC)
        ld a,(hl)
        cp NEWLINE
        ld a,d
        call z,MakeOneByte
        ld hl,(DF_CC)
        ld (hl),a
        inc hl
        ld (DF_CC),hl
        dec (iy+S_POSN-SYSVARS)
        ret
ScreenNewline:
        set NO_LEAD_SPACE,(iy+FLAGS-SYSVARS)
        jp LocateRow
ScreenFull:
        ld a,ERR_SCREEN_FULL
        jp ReportOnly

; Puts A in the printer's buffer, which is printed when it is full or A is NEWLINE.
PrinterChar:
        cp NEWLINE
        jp z,PrintBuffer
        ld c,a
        ld a,(PR_CC)
        and 7Fh
        cp low (PRBUFF+32)
        ld h,high PRBUFF
        ld l,a
        push bc
        call z,PrintBuffer
        pop bc
        ld (hl),c
        inc l
        ld (iy+PR_CC-SYSVARS),l
        ld a,c
        ret

; Finds the spelling of a keyword, which ends with a character that has bit 7 set. An unused code is spelled "?".
; In: A = code. Out: BC = spelling; carry set if the keyword takes a space before it. Keeps: DE, HL.
        org 0975h
FindKeyword:
        push hl
        ld hl,Keywords
        or a
        jp p,KeywordNumbered
        and 3Fh
KeywordNumbered:
        cp KW_PI+1
        jr nc,KeywordFound
        ld b,a
        inc b
KeywordSkip:
        bit 7,(hl)
        inc hl
        jr z,KeywordSkip
        djnz KeywordSkip
KeywordFound:
        ld b,h
        ld c,l
        pop hl
        sub KW_OR-KW_QUOTE
        cp 100h-KW_OR
        ret nc
        jp IsWord

; Out: carry set if the character at BC is a letter.
;@float
IsWord:
        ld a,(bc)
        add a,100h-CH_A
        ret

; Spells out the keyword A, spaced as in a listing. Keeps: DE, HL.
        org 094Bh
PrintKeyword:
        push af
        call FindKeyword
        jr nc,SpellKeyword
        xor a
        bit NO_LEAD_SPACE,(iy+FLAGS-SYSVARS)
        call z,PrintChar
SpellKeyword:
        ld a,(bc)
        and 3Fh
        rst 10h
        ld a,(bc)
        inc bc
        add a,a
        jr nc,SpellKeyword
        pop bc
        bit 7,b
        ret z                   ; RND, INKEY$ and PI
        cp CH_DOLLAR*2
        jr z,PrintTrailingSpace
        cp CH_A*2
        ret c
PrintTrailingSpace:
        set NO_LEAD_SPACE,(iy+FLAGS-SYSVARS)
        xor a
        jp PrintAsItIs

; Pops a string and prints it.
        org 0B68h
PrintStackedString:
        call StackFetch
; Prints BC characters from DE, spelling out keywords. Out: DE just past them, BC = FFFFh. Keeps: HL.
PrintString:
        ld a,c
        or b
        dec bc
        ret z
        ld a,(de)
        inc de
        ld (X_PTR),de           ; where it will follow the string if a collapsed screen grows
        cp KW_QUOTE
        jr nz,PrintOfString
        ld a,CH_QUOTE
PrintOfString:
        bit 6,a
        jr nz,PrintKeywordOfString
        rst 10h
PrintedOfString:
        ld de,(X_PTR)
        jr PrintString
PrintKeywordOfString:
        push bc
        call PrintKeyword
        pop bc
        jr PrintedOfString

; Prints BC, up to 9999, with no padding. The line number of a direct command prints as 0. Keeps: DE, HL.
        org 0A98h
PrintInteger:
        push de
        push hl
        ld e,0FFh
        ld hl,0
        bit 7,b
        jr nz,PrintFourPlaces
        add hl,bc
        jr PrintFourPlaces

; Prints the number of the line at HL in four columns. Out: HL moved on by one. Keeps: DE.
;@float
PrintLineNumber:
        push de
        ld a,(hl)
        inc hl
        push hl
        ld l,(hl)
        ld h,a
        ld e,CH_SPACE
        jp PrintFourPlaces

; Prints HL, padded with E as for PrintPlace, by bringing each digit in turn to the thousands.
; Then pops HL and DE, and returns.
        org 0AADh
PrintFourPlaces:
        ld d,3
PrintThousands:
        ld bc,-1000
        call PrintPlace
        call TimesTen
        dec d
        jr nz,PlacePrinted
        ld e,CH_0               ; the units are never left out
PlacePrinted:
        jp p,PrintThousands
        pop hl
        pop de
        ret

; Out: HL = HL * 10. Keeps: A, DE.
;@float
TimesTen:
        add hl,hl
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        ret
