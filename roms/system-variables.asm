; Names for the system variables, their flags, the character codes, the reports and the ports.
; IY holds SYSVARS at all times, so (iy+FLAGS-SYSVARS) and the like reach any of the variables.

SYSVARS         equ 4000h
ERR_NR          equ 4000h       ; report code - 1, or NO_REPORT
FLAGS           equ 4001h
ERR_SP          equ 4002h       ; stack pointer to go back to on an error
RAMTOP          equ 4004h       ; first byte beyond BASIC's memory
MODE            equ 4006h       ; cursor: 0 for K or L, FUNCTION_MODE or GRAPHICS_MODE
PPC             equ 4007h       ; number of the line being run
VERSN           equ 4009h       ; first byte that SAVE writes
E_PPC           equ 400Ah       ; line that has the edit marker
D_FILE          equ 400Ch       ; display file
DF_CC           equ 400Eh       ; print address in the display file
VARS            equ 4010h       ; variables
DEST            equ 4012h       ; variable being assigned
E_LINE          equ 4014h       ; line being edited, and the workspace
CH_ADD          equ 4016h       ; character being interpreted
X_PTR           equ 4018h       ; where a syntax error was found; also a scratch pointer
STKBOT          equ 401Ah       ; bottom of the calculator stack
STKEND          equ 401Ch       ; first byte above the calculator stack
BERG            equ 401Eh       ; the calculator's counter
MEM             equ 401Fh       ; the calculator's memories
DF_SZ           equ 4022h       ; rows in the lower screen
S_TOP           equ 4023h       ; first line of the automatic listing
LAST_K          equ 4025h       ; last keyboard scan
DEBOUNCE        equ 4027h       ; 0 once the keys have been up for long enough
MARGIN          equ 4028h       ; blank lines above and below the text
NXTLIN          equ 4029h       ; address of the next line to run
OLDPPC          equ 402Bh       ; line that CONT goes to
FLAGX           equ 402Dh
STRLEN          equ 402Eh       ; length of the string being assigned, or a variable's letter
T_ADDR          equ 4030h       ; tells PLOT from UNPLOT; also the editor's scratch word
SEED            equ 4032h       ; state of RND
FRAMES          equ 4034h       ; counts down once a frame; bit 15 is 0 only in PAUSE
COORDS          equ 4036h       ; last point plotted: x, y
PR_CC           equ 4038h       ; low byte of the printer position; bit 7: the buffer is empty
S_POSN          equ 4039h       ; 33 - column, 24 - row
CDFLAG          equ 403Bh
PRBUFF          equ 403Ch       ; 32 characters and a NEWLINE
MEMBOT          equ 405Dh       ; six calculator memories
PROGRAM         equ 407Dh

; Bits of FLAGS
NO_LEAD_SPACE   equ 0           ; the next keyword needs no space before it
TO_PRINTER      equ 1
LETTER_MODE     equ 2           ; L cursor, not K
NUMERIC         equ 6           ; the last result was a number, not a string
RUNNING         equ 7           ; running, not checking syntax

; Bits of FLAGX
WHOLE_STRING    equ 0           ; the assignment replaces a whole simple string
NEW_VARIABLE    equ 1
INPUTTING       equ 5           ; bit 6 is then set if INPUT wants a number

; Bits of CDFLAG
KEY_READY       equ 0
SLOW_WANTED     equ 6
SLOW_NOW        equ 7

; Characters
CH_SPACE        equ 00h
CH_QUOTE        equ 0Bh
CH_DOLLAR       equ 0Dh
CH_QUERY        equ 0Fh
CH_OPEN         equ 10h
CH_CLOSE        equ 11h
CH_GREATER      equ 12h
CH_LESS         equ 13h
CH_EQUALS       equ 14h
CH_PLUS         equ 15h
CH_MINUS        equ 16h
CH_TIMES        equ 17h
CH_SLASH        equ 18h
CH_SEMICOLON    equ 19h
CH_COMMA        equ 1Ah
CH_POINT        equ 1Bh
CH_0            equ 1Ch
CH_A            equ 26h
CH_E            equ 2Ah
CH_G            equ 2Ch
CH_K            equ 30h
CH_S            equ 38h
INVERSE         equ 80h

; Control codes
UP_KEY          equ 70h
NEWLINE         equ 76h
FUNCTION_KEY    equ 79h
NUMBER_MARK     equ 7Eh         ; five bytes of floating point follow
CURSOR          equ 7Fh
END_OF_VARS     equ 80h

; Keywords
KW_RND          equ 40h
KW_PI           equ 42h
KW_QUOTE        equ 0C0h
KW_AT           equ 0C1h
KW_TAB          equ 0C2h
KW_CODE         equ 0C4h
KW_NOT          equ 0D7h
KW_POWER        equ 0D8h
KW_OR           equ 0D9h
KW_THEN         equ 0DEh
KW_TO           equ 0DFh
KW_STEP         equ 0E0h
KW_LPRINT       equ 0E1h
KW_STOP         equ 0E3h
KW_NEXT         equ 0F3h

; Reports, as the byte after RST 08h: the code - 1
NO_REPORT       equ 0FFh
ERR_NO_FOR      equ 00h         ; 1
ERR_NO_VARIABLE equ 01h         ; 2
ERR_SUBSCRIPT   equ 02h         ; 3
ERR_NO_MEMORY   equ 03h         ; 4
ERR_SCREEN_FULL equ 04h         ; 5
ERR_OVERFLOW    equ 05h         ; 6
ERR_NO_GOSUB    equ 06h         ; 7
ERR_DIRECT_INPUT equ 07h        ; 8
ERR_STOP        equ 08h         ; 9
ERR_ARGUMENT    equ 09h         ; A
ERR_RANGE       equ 0Ah         ; B
ERR_SYNTAX      equ 0Bh         ; C
ERR_BREAK       equ 0Ch         ; D
ERR_NO_NAME     equ 0Eh         ; F

; Ports
PORT_KEYS       equ 0FEh        ; IN: keys and cassette; starts the vertical sync if NMIs are off
PORT_NMI_ON     equ 0FEh
PORT_NMI_OFF    equ 0FDh
PORT_SYNC_OFF   equ 0FFh
PORT_PRINTER    equ 0FBh
