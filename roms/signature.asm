; Single bytes that programs read to tell which ROM they are running on. Given another answer, they would call
; addresses that mean nothing here.

; Not Sinclair's first edition, whose routines lie a few bytes lower.
        org 0EEFh
EditionByte:
        db 0CDh

; No ZXpand.
        org 1DFFh
NoZxpandByte:
        db 0FFh
