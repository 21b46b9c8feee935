; The shapes of the 64 characters, eight rows each, top row first. The ULA reads them while I holds 1Eh.

        org 1E00h
Glyphs:
        db 00h,00h,00h,00h,00h,00h,00h,00h          ; space
        db 0F0h,0F0h,0F0h,0F0h,00h,00h,00h,00h      ; top left
        db 0Fh,0Fh,0Fh,0Fh,00h,00h,00h,00h          ; top right
        db 0FFh,0FFh,0FFh,0FFh,00h,00h,00h,00h      ; top half
        db 00h,00h,00h,00h,0F0h,0F0h,0F0h,0F0h      ; bottom left
        db 0F0h,0F0h,0F0h,0F0h,0F0h,0F0h,0F0h,0F0h  ; left half
        db 0Fh,0Fh,0Fh,0Fh,0F0h,0F0h,0F0h,0F0h      ; diagonal
        db 0FFh,0FFh,0FFh,0FFh,0F0h,0F0h,0F0h,0F0h  ; all but bottom right
        db 0AAh,55h,0AAh,55h,0AAh,55h,0AAh,55h      ; grey
        db 00h,00h,00h,00h,0AAh,55h,0AAh,55h        ; grey bottom half
        db 0AAh,55h,0AAh,55h,00h,00h,00h,00h        ; grey top half
        db 00h,24h,24h,00h,00h,00h,00h,00h          ; quote
        db 00h,1Ch,22h,78h,20h,20h,7Eh,00h          ; pound
        db 00h,08h,3Eh,28h,3Eh,0Ah,3Eh,08h          ; dollar
        db 00h,00h,00h,10h,00h,00h,10h,00h          ; colon
        db 00h,3Ch,42h,04h,08h,00h,08h,00h          ; question mark
        db 00h,04h,08h,08h,08h,08h,04h,00h          ; (
        db 00h,20h,10h,10h,10h,10h,20h,00h          ; )
        db 00h,00h,10h,08h,04h,08h,10h,00h          ; >
        db 00h,00h,04h,08h,10h,08h,04h,00h          ; <
        db 00h,00h,00h,3Eh,00h,3Eh,00h,00h          ; =
        db 00h,00h,08h,08h,3Eh,08h,08h,00h          ; +
        db 00h,00h,00h,00h,3Eh,00h,00h,00h          ; -
        db 00h,00h,14h,08h,3Eh,08h,14h,00h          ; *
        db 00h,00h,02h,04h,08h,10h,20h,00h          ; /
        db 00h,00h,10h,00h,00h,10h,10h,20h          ; ;
        db 00h,00h,00h,00h,00h,08h,08h,10h          ; ,
        db 00h,00h,00h,00h,00h,18h,18h,00h          ; .
        db 00h,3Ch,46h,4Ah,52h,62h,3Ch,00h          ; 0
        db 00h,18h,28h,08h,08h,08h,3Eh,00h          ; 1
        db 00h,3Ch,42h,02h,3Ch,40h,7Eh,00h          ; 2
        db 00h,3Ch,42h,0Ch,02h,42h,3Ch,00h          ; 3
        db 00h,08h,18h,28h,48h,7Eh,08h,00h          ; 4
        db 00h,7Eh,40h,7Ch,02h,42h,3Ch,00h          ; 5
        db 00h,3Ch,40h,7Ch,42h,42h,3Ch,00h          ; 6
        db 00h,7Eh,02h,04h,08h,10h,10h,00h          ; 7
        db 00h,3Ch,42h,3Ch,42h,42h,3Ch,00h          ; 8
        db 00h,3Ch,42h,42h,3Eh,02h,3Ch,00h          ; 9
        db 00h,3Ch,42h,42h,7Eh,42h,42h,00h          ; A
        db 00h,7Ch,42h,7Ch,42h,42h,7Ch,00h          ; B
        db 00h,3Ch,42h,40h,40h,42h,3Ch,00h          ; C
        db 00h,78h,44h,42h,42h,44h,78h,00h          ; D
        db 00h,7Eh,40h,7Ch,40h,40h,7Eh,00h          ; E
        db 00h,7Eh,40h,7Ch,40h,40h,40h,00h          ; F
        db 00h,3Ch,42h,40h,4Eh,42h,3Ch,00h          ; G
        db 00h,42h,42h,7Eh,42h,42h,42h,00h          ; H
        db 00h,3Eh,08h,08h,08h,08h,3Eh,00h          ; I
        db 00h,02h,02h,02h,42h,42h,3Ch,00h          ; J
        db 00h,44h,48h,70h,48h,44h,42h,00h          ; K
        db 00h,40h,40h,40h,40h,40h,7Eh,00h          ; L
        db 00h,42h,66h,5Ah,42h,42h,42h,00h          ; M
        db 00h,42h,62h,52h,4Ah,46h,42h,00h          ; N
        db 00h,3Ch,42h,42h,42h,42h,3Ch,00h          ; O
        db 00h,7Ch,42h,42h,7Ch,40h,40h,00h          ; P
        db 00h,3Ch,42h,42h,52h,4Ah,3Ch,00h          ; Q
        db 00h,7Ch,42h,42h,7Ch,44h,42h,00h          ; R
        db 00h,3Ch,40h,3Ch,02h,42h,3Ch,00h          ; S
        db 00h,0FEh,10h,10h,10h,10h,10h,00h         ; T
        db 00h,42h,42h,42h,42h,42h,3Ch,00h          ; U
        db 00h,42h,42h,42h,42h,24h,18h,00h          ; V
        db 00h,42h,42h,42h,42h,5Ah,24h,00h          ; W
        db 00h,42h,24h,18h,18h,24h,42h,00h          ; X
        db 00h,82h,44h,28h,10h,10h,10h,00h          ; Y
        db 00h,7Eh,04h,08h,10h,20h,7Eh,00h          ; Z
