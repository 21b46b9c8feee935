; A mix for timing bare CPUs: a sieve, a CRC, multiplications, an indexed sort and a block copy, for ever.
SIEVE   equ 0x4000
RECORDS equ 0x5000
COPY    equ 0x6000

        org 0x100
Again:  ld sp,0x8000
        call Sieve
        call Crc
        call Products
        call Sort
        ld hl,SIEVE
        ld de,COPY
        ld bc,512
        ldir
        jr Again

Sieve:  ld hl,SIEVE
Clear:  ld (hl),1
        inc hl
        bit 3,h
        jr z,Clear
        ld de,2
Prime:  ld hl,SIEVE
        add hl,de
        ld a,(hl)
        or a
        jr z,Next
Strike: add hl,de
        ld a,h
        cp high (SIEVE + 2048)
        jr nc,Next
        ld (hl),d
        jp Strike
Next:   inc e
        ld a,e
        cp 46
        jr c,Prime
        ret

; Leaves a CRC-16 of each length of the sieve in RECORDS.
Crc:    ld hl,0xffff
        ld de,SIEVE
        ld iy,RECORDS
Byte:   ld a,(de)
        xor h
        ld h,a
        ld b,8
Shift:  add hl,hl
        jr nc,Clean
        ld a,h
        xor 0x10
        ld h,a
        ld a,l
        xor 0x21
        ld l,a
Clean:  djnz Shift
        ld (iy+0),l
        inc iy
        inc e
        jr nz,Byte
        ret

Products:
        ld b,0
Product:
        push bc
        ld e,b
        ld d,0
        ld a,(RECORDS)
        add a,b
        call Multiply
        ex de,hl
        ld hl,(COPY)
        adc hl,de
        ld (COPY),hl
        pop bc
        djnz Product
        ret

Multiply:
        ld hl,0
        ld c,a
Partial:
        srl c
        jr nc,Double
        add hl,de
Double: sla e
        rl d
        ld a,c
        and a
        jr nz,Partial
        ret

Sort:   ld c,31
Pass:   ld ix,RECORDS
        ld b,c
Pair:   ld a,(ix+1)
        cp (ix+0)
        jr nc,Sorted
        ld e,(ix+0)
        ld (ix+0),a
        ld (ix+1),e
Sorted: inc ix
        djnz Pair
        dec c
        jp nz,Pass
        ret
