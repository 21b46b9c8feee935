; LIST, the automatic listing, and the showing of the line being edited.

        org 072Ch
Llist:
        set TO_PRINTER,(iy+FLAGS-SYSVARS)
List:
        call FindInt
        ld a,b
        and 3Fh
        ld h,a
        ld l,c
        ld (E_PPC),hl
        call FindLine
; Lists from the line at HL to the end. A report leaves T_ADDR at the line that did not fit.
ListLine:
        ld a,(hl)
        cp 40h
        ret nc
        call PrintLineHead
        call PrintText
        jr ListLine

; Prints the number of the line at HL, and the marker if it is the current one. Out: HL = its text.
PrintLineHead:
        ld (T_ADDR),hl
        call PrintLineNumber
        call CompareWithCurrent
        ld a,CH_SPACE
        jr nz,PrintMarker
        ld a,CH_GREATER+INVERSE
PrintMarker:
        rst 10h
        set NO_LEAD_SPACE,(iy+FLAGS-SYSVARS)
        inc hl
        inc hl
        inc hl
        ret

; Compares the number of the line at T_ADDR with E_PPC. Out: Z and carry. Keeps: HL.
;@float
CompareWithCurrent:
        push hl
        ld hl,(T_ADDR)
        call LineNumberAt
        ld de,(E_PPC)
        or a
        sbc hl,de
        pop hl
        ret

; Out: HL = the number of the line at HL.
;@float
LineNumberAt:
        ld a,(hl)
        inc hl
        ld l,(hl)
        ld h,a
        ret

; Prints the text at HL as far as its NEWLINE, with the cursor and the syntax error marker if it has them.
; The place is kept in CH_ADD, which follows the edit line when a collapsed screen grows.
; Out: HL just past the NEWLINE.
;@float
PrintText:
        ld (CH_ADD),hl
TextCharacter:
        ld hl,(CH_ADD)
        ld bc,(X_PTR)
        or a
        sbc hl,bc
        ld a,CH_S+INVERSE
        call z,PrintChar
        ld hl,(CH_ADD)
        ld a,(hl)
        inc hl
        ld (CH_ADD),hl
        cp NEWLINE
        jp z,PrintChar
        cp NUMBER_MARK
        jr z,TextHiddenNumber
        cp CURSOR
        jr z,TextCursor
        bit 6,a
        jr nz,TextKeyword
        rst 10h
        jr TextCharacter
TextKeyword:
        call PrintKeyword
        jr TextCharacter
TextHiddenNumber:
        ld bc,5
        add hl,bc
        jr PrintText
TextCursor:
        ld a,(MODE)
        or a
        jr z,TextCursorKOrL
        cp GRAPHICS_MODE
        sbc a,a
        add a,CH_G+INVERSE      ; or F
        jr TextShowCursor
TextCursorKOrL:
        ld a,CH_K+INVERSE
        bit LETTER_MODE,(iy+FLAGS-SYSVARS)
        jr z,TextShowCursor
        inc a
TextShowCursor:
        call PrintAsItIs
        jr TextCharacter

; The editor's own loop runs with nothing on the stack, so that a report returns from whichever call it has made.

; Starts a new edit line under a fresh listing.
        org 0413h
StartEditing:
        call ResetEditLine
        call ApplyMode
; Lists the program from S_TOP, moving that until the current line is on the screen.
Relist:
        ld hl,(E_PPC)
        ld de,(S_TOP)
        or a
        sbc hl,de
        add hl,de
        jr c,RelistFromHL
        ex de,hl
RelistFromHL:
        ld (S_TOP),hl
        call Cls
        ld (iy+ERR_NR-SYSVARS),NO_REPORT
        call FindTopLine
        call ListLine
        bit 7,(iy+ERR_NR-SYSVARS)
        jr nz,Redraw
        call CompareWithCurrent
        jr z,RelistOneFurther
        jr nc,Redraw
        ex de,hl
        call FindLine
        ld hl,(CH_ADD)
        ex de,hl
        or a
        sbc hl,de
        add hl,de
        jr c,RelistOneFurther   ; it got as far as the line before the current one
        call LineNumberAt       ; or else that line goes to the top
        ld de,(S_TOP)
        scf
        sbc hl,de
        inc hl
        add hl,de
        jr nc,RelistFromHL
RelistOneFurther:
        call FindTopLine
        call NextItem
        ex de,hl
        call LineNumberAt
        ld de,(E_PPC)
        scf
        sbc hl,de
        jr nc,Redraw            ; the current line is at the top, and too long
        inc hl
        add hl,de
        jr RelistFromHL

GrowLowerScreen:
        inc (hl)
; Shows the edit line and waits for a key. The lower screen grows until the line fits, on it and in memory.
Redraw:
        ld (iy+ERR_NR-SYSVARS),NO_REPORT
        call ShowEditLine
        bit 7,(iy+ERR_NR-SYSVARS)
        jr nz,Redrawn
        ld hl,DF_SZ
        ld a,(hl)
        cp 24
        jr c,GrowLowerScreen
Redrawn:
        ld (iy+X_PTR+1-SYSVARS),0
        jp AwaitKey

; Out: HL = line S_TOP, or else the one before where it would be.
;@float
FindTopLine:
        ld hl,(S_TOP)
        call FindLine
        ret z
        ex de,hl
        ret

; The edit line goes under a blank row. A failed check, or EDIT, may have left hidden numbers in it.
;@float
ShowEditLine:
        call ClearLowerScreen
        ld hl,(E_LINE)
StripNumbers:
        ld a,(hl)
        cp NUMBER_MARK
        jr nz,StripNext
        ld bc,6
        call Reclaim
        jr StripNumbers
StripNext:
        inc hl
        cp NEWLINE
        jr nz,StripNumbers
        call ChooseCursor
        ld b,(iy+DF_SZ-SYSVARS)
        dec b
        call ScreenNewline
        ld hl,(E_LINE)
        jp PrintText

; The cursor is K, or L in INPUT, to begin with. A letter or a keyword makes it L, and THEN makes it K again.
;@float
ChooseCursor:
        call FindCursor
CursorLooksBack:
        res LETTER_MODE,(iy+FLAGS-SYSVARS)
        call IsAtLineStart
        jr z,CursorAtStatement
        dec hl
        ld a,(hl)
        cp CH_A
        jr c,CursorLooksBack
        cp KW_THEN
        ret z
        jr CursorIsL
CursorAtStatement:
        bit INPUTTING,(iy+FLAGX-SYSVARS)
        ret z
CursorIsL:
        set LETTER_MODE,(iy+FLAGS-SYSVARS)
        ret

;@float
ClearLowerScreen:
        ld b,(iy+DF_SZ-SYSVARS)
        jp ClearRows
