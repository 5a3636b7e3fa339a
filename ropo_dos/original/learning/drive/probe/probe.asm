; The probe starts ROPO.EXE and reports on it over COM1 at every timer tick.
; To rebuild it: nasm -o probe.com probe.asm
;
; Words are sent low byte first. The probe opens with HELLO and a byte, which is 1 if the keyboard
; controller takes commands. The host answers with four bytes for the BIOS clock, from which most
; programs take their random seed. After that, at each tick:
;
;   host   flags (1), key (2)                       the answer to the tick before
;   probe  cell number (2), count (1), cell (2)     once for each run of cells that changed
;   probe  TONE, time (1), divisor (2)              once for each change in the speaker's pitch
;   probe  STATUS, video mode (1), blink (1), cursor's cell number (2), time (1)
;
; A time is in 1024ths of a second since the tick began.
; The answer has a whole tick in which to arrive, so the probe seldom waits. Whenever it has waited
; or worked for long, it holds the program until the next tick begins and hides that tick from it.
; The program therefore has the same time in each tick however busy the host is.
; When the program ends, the probe sends the last changes, then ENDED, and then DOS's error code for
; starting it (1). One more byte from the host makes it exit with code 0, to be started again.

        cpu 186
        org 100h

STATUS  equ 0FFFFh
ENDED   equ 0FFFEh
HELLO   equ 0FFFDh
TONE    equ 0FFFCh
HOLD    equ 1                   ; This flag hides the probe's time at every tick, however short.
SHIFT   equ 2                   ; This flag is the BIOS's own bit for the left Shift key.
REAL    equ 4                   ; This flag sends the key's scan code through the controller.

COM1    equ 3F8h
CELLS   equ 2000
FEW_RUNS equ 24                 ; So many runs take a fifth of a tick to send.
MOST_TONES equ 16
PATIENCE equ 200                ; In rounds of 65,536 looks at COM1, this is about half a minute.
TIMER_VECTOR equ 8 * 4
CLOCK_VECTOR equ 70h * 4

start:  mov sp, stack_top
        mov bx, 1000h           ; Keep 64 KiB. A program packed by EXEPACK fails if it loads lower.
        mov ah, 4Ah
        int 21h
        mov di, shadow
        mov cx, CELLS
        xor ax, ax
        cld
        rep stosw
        out 61h, al             ; The last program may have left the speaker on.
        mov al, 3
        int 10h
        call open_com1
        mov ax, HELLO
        call send_word
        call test_controller
        call send
        push 0
        pop es
        call receive_word
        xchg ax, bx
        call receive_word
        cli
        mov [es:46Ch], bx
        mov [es:46Eh], ax
        mov ax, [es:41Ch]       ; Empty the BIOS's buffer of keys.
        mov [es:41Ah], ax
        call swap_vectors
        in al, 0A1h             ; Let the real-time clock interrupt.
        and al, 0FEh
        out 0A1h, al
        sti

        push cs
        pop es
        mov [arguments + 4], cs
        mov [arguments + 8], cs
        mov [arguments + 12], cs
        mov bx, arguments
        mov dx, program
        mov ax, 4B00h
        int 21h
        jc .ended
        xor al, al
.ended: cli
        mov bx, cs
        mov ds, bx
        mov ss, bx
        mov sp, stack_top
        cmp byte [hooked], 0
        je abandon
        push ax
        call swap_vectors
        cld
        call receive            ; The host has answered the last tick.
        call receive_word
        call send_changes
        mov ax, ENDED
        call send_word
        pop ax
        call send
        sti
        call receive
        mov ax, 4C00h
        int 21h
abandon:
        sti
        mov ax, 4C01h
        int 21h

on_tick:
        pusha
        push ds
        push es
        push cs
        pop ds
        cld
        mov byte [slow], 0
        call receive
        push ax
        and al, HOLD
        or [slow], al
        call receive_word
        push ax
        call send_changes
        call send_tones
        call send_status
        call start_clock
        cmp byte [slow], 0
        je .in_time
        call skip_a_tick
.in_time:
        mov byte [time], 0
        pop cx
        pop ax
        jcxz .done
        call press
.done:  pop es
        pop ds
        popa
        jmp far [cs:other_timer]

; Presses the key in CX, as the flags in AL say.
press:  test al, REAL
        jz .buffer
        push 0
        pop es
        and al, SHIFT           ; This also turns Num Lock off.
        mov [es:417h], al
        mov al, 0D2h            ; The controller acts as if the keyboard had sent the next byte.
        out 64h, al
        mov al, ch
        out 60h, al
        ret
.buffer:
        mov ah, 5               ; Store the key in the BIOS's buffer.
        int 16h
        int 9                   ; QuickBASIC's SLEEP waits for the keyboard's interrupt.
        cli
        ret

; Returns 1 in AL if the controller answers when it is asked for its settings. DOSBox 0.74's
; does not, and cannot pass on a scan code either.
test_controller:
        cli
        in al, 60h
        mov al, 20h
        out 64h, al
        mov cx, 4000
.look:  in al, 64h
        and al, 1
        loopz .look
        push ax
        in al, 60h
        pop ax
        sti
        ret

; The real-time clock interrupts 1024 times a second. At every fourth, note the speaker's pitch.
on_clock:
        inc byte [cs:time]
        test byte [cs:time], 3
        jnz .pass
        push ax
        push bx
        xor bx, bx
        in al, 61h
        mov ah, al
        not al
        test al, 3
        jnz .heard
        mov al, 0E8h            ; QuickBASIC turns the speaker on a tick before it gives a divisor.
        out 43h, al
        in al, 42h
        test al, 40h
        jnz .on
        mov al, ah              ; Closing and opening the gate restarts the count from the divisor.
        dec ax
        out 61h, al
        inc ax
        out 61h, al
        mov al, 80h
        out 43h, al
        in al, 42h
        mov bl, al
        in al, 42h
        mov bh, al
.on:    or bl, 1
.heard: cmp bx, [cs:divisor]
        je .done
        xchg ax, bx
        mov bx, [cs:tones_end]
        cmp bx, tones + 3 * MOST_TONES
        jae .done
        mov [cs:divisor], ax
        mov [cs:bx + 1], ax
        mov al, [cs:time]
        mov [cs:bx], al
        add word [cs:tones_end], 3
.done:  pop bx
        pop ax
.pass:  jmp far [cs:other_clock]

; The BIOS stops the clock's interrupts at the end of a wait of its own, so this runs at each tick.
start_clock:
        mov al, 0Bh
        out 70h, al
        in al, 71h
        test al, 40h
        jnz .running
        or al, 40h
        out 71h, al
.running:
        ret

send_tones:
        mov si, tones
.next:  cmp si, [tones_end]
        jae .done
        mov ax, TONE
        call send_word
        lodsb
        call send
        lodsw
        call send_word
        jmp .next
.done:  mov word [tones_end], tones
        ret

; Sends the cells of the visible page that differ from the shadow copy, and updates the copy.
send_changes:
        push ds
        push cs
        pop es
        push 40h
        pop ds
        mov si, [4Eh]
        mov ax, 0B800h
        cmp byte [49h], 7
        jne .colour
        mov ah, 0B0h
.colour:
        mov ds, ax
        mov di, shadow
        mov cx, CELLS
        xor bp, bp              ; This counts the runs.
.scan:  jcxz .end
        repe cmpsw
        je .end
        inc bp
        mov ax, CELLS - 1
        sub ax, cx
        call send_word
        mov ax, [si - 2]
        mov [es:di - 2], ax
        mov bl, 1
.run:   jcxz .send
        cmp bl, 255
        je .send
        cmp [si], ax
        jne .send
        movsw
        dec cx
        inc bl
        jmp .run
.send:  xchg ax, bx
        call send
        xchg ax, bx
        call send_word
        jmp .scan
.end:   pop ds
        cmp bp, FEW_RUNS
        jbe .few
        mov byte [slow], 1
.few:   ret

send_status:
        mov ax, STATUS
        call send_word
        push 40h
        pop es
        mov al, [es:49h]
        call send

        mov dx, [es:63h]        ; Bit 3 of the attribute controller's register 10h turns blink on.
        add dx, 6
        push dx
        in al, dx
        mov dx, 3C0h
        mov al, 30h
        out dx, al
        inc dx
        in al, dx
        and al, 8
        call send
        pop dx
        in al, dx

        mov dx, [es:63h]
        in al, dx
        push ax                 ; The program may be in the middle of using the CRT controller.
        mov al, 0Ah
        call read_crtc
        mov cl, al
        mov al, 0Bh
        call read_crtc
        and ax, 1Fh
        and cl, 3Fh             ; Bit 5 hides the cursor, and so does a start below its end.
        mov bx, 0FFFFh
        cmp cl, al
        ja .cursor_known
        mov al, 0Eh
        call read_crtc
        mov bh, al
        mov al, 0Fh
        call read_crtc
        mov bl, al
        mov ax, [es:4Eh]
        shr ax, 1
        sub bx, ax
.cursor_known:
        pop ax
        out dx, al
        xchg ax, bx
        call send_word
        mov al, [time]
        jmp send

read_crtc:
        out dx, al
        inc dx
        in al, dx
        dec dx
        ret

; Waits for the timer's next interrupt, which neither the BIOS nor the program gets to see.
skip_a_tick:
        mov ax, .swallow
        mov dx, cs
        call swap_timer
        push ax
        mov al, 20h
        out 20h, al
        sti
        mov cx, 20              ; An interrupt that was already due arrives here, and is not it.
.stale: loop .stale
        mov byte [slow], 1
.wait:  hlt
        cmp byte [slow], 0
        jne .wait
        cli
        pop ax
        jmp swap_timer
.swallow:
        push ax
        mov byte [cs:slow], 0
        mov al, 20h
        out 20h, al
        pop ax
        iret

; Puts our two handlers in place, or takes them out again.
swap_vectors:
        mov ax, [other_timer]
        mov dx, [other_timer + 2]
        xor byte [hooked], 1
        jz .swap
        mov dx, cs
        mov [other_clock + 2], cs
.swap:  call swap_timer
        mov [other_timer], ax
        mov [other_timer + 2], dx
        mov ax, [other_clock]
        mov dx, [other_clock + 2]
        xchg ax, [es:CLOCK_VECTOR]
        xchg dx, [es:CLOCK_VECTOR + 2]
        mov [other_clock], ax
        mov [other_clock + 2], dx
        ret

; Exchanges the timer's vector with DX:AX.
swap_timer:
        push 0
        pop es
        xchg ax, [es:TIMER_VECTOR]
        xchg dx, [es:TIMER_VECTOR + 2]
        ret

open_com1:
        mov si, com1_setup
.next:  lodsw
        cmp al, 0FFh
        je .done
        mov dx, COM1
        add dl, al
        mov al, ah
        out dx, al
        jmp .next
.done:  ret

send_word:
        call send
        mov al, ah
send:   push ax
        mov dx, COM1 + 5
.busy:  in al, dx
        test al, 20h
        jz .busy
        pop ax
        mov dx, COM1
        out dx, al
        ret

receive_word:
        call receive
        mov ah, al
        call receive
        xchg al, ah
        ret

; If the host was killed, no answer comes. Then the program is ended, so that DOSBox closes.
receive:
        mov si, PATIENCE
        xor cx, cx
        mov dx, COM1 + 5
.look:  in al, dx
        test al, 1
        jnz .ready
        mov byte [slow], 1
        loop .look
        dec si
        jnz .look
        cmp byte [hooked], 0
        je abandon
        call swap_vectors
        mov al, 20h
        out 20h, al
        jmp abandon
.ready: mov dx, COM1
        in al, dx
        ret

; Pairs of a register and its value: 115,200 baud, 8 bits, no interrupts, FIFO on, DTR and RTS.
com1_setup:     db 3, 80h, 0, 1, 1, 0, 3, 3, 1, 0, 2, 7, 4, 3, 0FFh
program:        db "ROPO.EXE", 0
no_tail:        db 0, 13
arguments:      dw 0, no_tail, 0, 5Ch, 0, 6Ch, 0
other_timer:    dw on_tick, 0   ; These two hold the handlers that are not in the vectors.
other_clock:    dw on_clock, 0
hooked:         db 0
slow:           db 0
time:           db 0            ; This counts the clock's interrupts since the tick began.
divisor:        dw 0
tones_end:      dw tones
tones:          times 3 * MOST_TONES db 0

        align 2
shadow  equ $
stack_top equ shadow + CELLS * 2 + 512
