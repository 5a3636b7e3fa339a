/* RODEO POKER stand-in "willow": a model-written test fixture, not the 1991 program.
   It has the habits of programs from QuickBASIC and Turbo Pascal, each marked HABIT below.
   Build: bcc -ansi -Md -I.. -o ROPO.EXE game.c
   With -DTRAPS_KEYS it reads the arrows from the keyboard's port, as ON KEY does.
   With -DPAYS_ANY_PAIR it breaks the manual's rules. */
#include <stdio.h>
#include <string.h>

#define ROWS 12
#define ESC 27
#define UP 0x4800
#define LEFT 0x4B00
#define RIGHT 0x4D00
#define DOWN 0x5000

#include "ports-bios.h"
#include "state.h"
#include "input.h"
#include "rules.h"
#include "screen.h"

#define TOP 6
#define REST 32767                      /* HABIT: a rest is a note that is too high to hear. */

int codeseg(), lastscan(); void swapkeys();
#asm
export _codeseg
_codeseg:
  mov ax,cs
  ret
export _lastscan
_lastscan:
  xor ax,ax
  seg cs
  xchg ax,scancode
  ret
export _swapkeys
_swapkeys:
  push ds
  push es
  push cs
  pop ds
  xor ax,ax
  mov es,ax
  mov ax,otherkeys
  mov dx,otherkeys+2
  or dx,dx
  jnz sk_swap
  mov dx,cs
sk_swap:
  cli
  seg es
  xchg ax,[36]
  seg es
  xchg dx,[38]
  mov otherkeys,ax
  mov otherkeys+2,dx
  sti
  pop es
  pop ds
  ret
onkey:
  push ax
  in al,$60
  test al,#$80
  jnz ok_up
  mov ah,#1
  seg cs
  mov scancode,ax
ok_up:
  pop ax
  seg cs
  jmpi [otherkeys]
scancode:
  .word 0
otherkeys:
  .word onkey
  .word 0
#endasm

char *hands[] = { "FIVE OF A KIND", "ROYAL FLUSH", "STRAIGHT FLUSH", "FOUR OF A KIND",
  "FULL HOUSE", "FLUSH", "STRAIGHT", "THREE OF A KIND", "TWO PAIR", "HIGH PAIR" };
char *helps[] = { "ARROWS STEER", "S SOUND", "P PAUSE", "H HELP", "ESC QUIT", "", "", "", "", "" };
char *dealers[] = { "GRANDMA", "LUKE", "BUCK" };
int pace[] = { 9, 6, 3 };               /* ticks for one row, and the loop adds a sixteenth */
/* A tune is hertz and eighths of a tick. */
int t_title[] = { 523,40, REST,24, 659,40, 784,80, REST,24, 659,40, 587,80, 523,160, 0,0 };
int t_deal[] = { 880,4, 0,0 }, t_jump[] = { 600,4, 900,4, 0,0 }, t_land[] = { 110,8, 0,0 };
int t_win[] = { 523,12, 659,12, 784,24, 0,0 }, t_over[] = { 392,32, 330,32, 262,64, 0,0 };
int notes[128], first, last, playing;
unsigned eighth;                        /* turns of a loop in an eighth of a tick */
struct { char name[30]; long score; char end[2]; } book[7];
long score;

int ink(int a) { return mono ? (a & 0x70) == 0x70 ? 0x70 : a & 8 | 7 : a; }
unsigned spin(unsigned n)
{
  unsigned t = ticks(), i;
  for (i = 0; n ? i < n : ticks() == t; i++) if (n) ticks();
  return i;
}
int hasfpu()
{
  int env = peekw(codeseg(), 0x2C), i;
  for (i = 0; peekw(env, i); i++)
    if (peekw(env, i) == 0x4F4E && peekw(env, i + 2) == 0x3738) return 0;   /* NO87 */
  return 1;
}
/* HABIT: notes are queued, and play on behind whatever comes next. */
void tune(int *p) { if (!quiet) for (; p[1]; p++) { notes[last++ & 127] = *p++; notes[last++ & 127] = *p; } }
void idle()
{
  if (!playing && first == last) speakeroff();
  else if (!playing) { speaker(notes[first++ & 127]); playing = notes[first++ & 127]; }
  spin(eighth);
  if (playing) playing--;
}
void hold(int n) { for (n *= 8; n; n--) idle(); }
int await() { int k; while (!(k = inkey())) idle(); return upper(k); }
/* HABIT: as with SLEEP, only the keyboard's interrupt ends this wait. */
void sleep() { for (lastscan(); !lastscan(); ) idle(); hold(1); flush(); }
int command()
{
  int k = upper(inkey());
#ifdef TRAPS_KEYS
  int code = lastscan() << 8;
  return code == UP || code == LEFT || code == RIGHT || code == DOWN ? code : k > 255 ? 0 : k;
#else
  return k;
#endif
}

void card(int x, int y, int c)
{
  int a = !mono && (c & 3) < 2 ? 0x74 : 0x70;
  put(x, y, ranks[c / 4], a, 1); put(x + 1, y, 3 + (c & 3), a, 1);
}
void place(int ch, int col, int h, int c)
{
  int x = 26 + ch * 13 + col * 2, y = TOP + ROWS - 1 - h;
  if (c < 0) put(x, y, ' ', 7, 2); else card(x, y, c);
}
void rates()
{
  int i;
  for (i = 0; i < 10; i++) {
    if (help) sprintf(buf, "%-20s", helps[i]); else sprintf(buf, "%-16s%4d", hands[i], rate[i] * dealer);
    say(1, 4 + i, buf, ink(11));
  }
}
void showscore() { sprintf(buf, "SCORE %6ld", score); say(1, 16, buf, ink(14)); }
int winner(int ch, int h)
{
  int w = judge(ch, h);
#ifdef PAYS_ANY_PAIR
  int i, j;
  for (i = 0; w == -1 && i < 5; i++)
    for (j = 0; j < i; j++) if (pile[ch][i][h] / 4 == pile[ch][j][h] / 4) w = 9;
#endif
  return w;
}
void play()
{
  int c, ch, turn, col, h, k, i, nch, ncol, nh, n, down;
  newgame(); score = 0; fill(0, 0, 80, 25, ' ', 7);
  say(1, 1, "WILLOW CREEK POKER", ink(12)); say(1, 18, dealers[dealer - 1], ink(10));
  for (i = 0; i < chutes; i++) box(25 + i * 13, TOP - 1, 12, ROWS + 2, "\332 \277\263\300\304\331", ink(6));
  rates(); showscore();
  for (turn = 0; ; turn++) {            /* HABIT: the first card is drawn with the table. */
    ch = turn % chutes; c = rnd(52); h = ROWS - 1;
    col = rnd(5);                       /* HABIT: a card enters in any column. */
    flush(); place(ch, col, h, c); tune(t_deal);
    for (n = down = 0; !down; ) {
      nch = ch; ncol = col; nh = h;
      idle(); k = command();
      if (k == ESC) return;
      if (k == LEFT && col > 0) ncol--;
      if (k == RIGHT && col < 4) ncol++;
      if (k == UP) nch = (ch + 1) % chutes;
      if (k == 'S') quiet = !quiet;
      if (k == 'H') { help = !help; rates(); }
      if (k == 'P') { say(1, 20, "PAUSED", ink(15)); sleep(); put(1, 20, ' ', 7, 6); }
      if (k == DOWN) { nh = high[ch][col]; down = 1; }
      if (!k && ++n >= 8 * pace[dealer - 1]) { n = 0; if (h > high[ch][col]) nh--; else down = 1; }
      if (nh >= high[nch][ncol] && (nch != ch || ncol != col || nh != h)) {
        place(ch, col, h, -1); place(nch, ncol, nh, c);
        if (nch != ch) tune(t_jump);
        ch = nch; col = ncol; h = nh;
      }
    }
    pile[ch][col][high[ch][col]++] = c; tune(t_land);
    if (h == ROWS - 1) return;
    if ((k = winner(ch, h)) < 0) continue;
    say(1, 4 + k, hands[k], 0x70);      /* HABIT: the highlight is as wide as the hand's name. */
    score += rate[k] * dealer; showscore(); tune(t_win); hold(16);
    for (i = 0; i < 5; i++) {
      takeout(ch, i, h);
      for (n = h; n <= high[ch][i]; n++) place(ch, i, n, n < high[ch][i] ? pile[ch][i][n] : -1);
    }
    rates();
  }
}
void ledger()
{
  int i;
  say(1, 20, "GAME OVER", ink(12)); tune(t_over); hold(24); flush();
  memset(book, 0, sizeof book); load("ROPO.DAT", (char *)book, 252);
  if (score > book[6].score) {
    for (i = 6; i > 0 && score > book[i - 1].score; i--) memcpy(book + i, book + i - 1, 36);
    fill(0, 0, 80, 25, ' ', 7); say(10, 10, "SIGN HERE:", ink(14));
    memset(book + i, 0, 36); input(21, 10, book[i].name, 29, ink(15)); book[i].score = score;
    save("ROPO.DAT", (char *)book, 252);
  }
  fill(0, 0, 80, 25, ' ', 7); mid(40, 3, "LEDGER OF LEGENDARY PLAYERS", ink(14));
  for (i = 0; i < 7 && book[i].score; i++) {
    sprintf(buf, "%-30s%9ld", book[i].name, book[i].score); say(20, 6 + i * 2, buf, ink(15));
  }
  mid(40, 22, "PLAY AGAIN OR QUIT?", ink(10));
}
int ask(int y, char *question, char *answers)
{
  int k;
  say(20, y, question, ink(10));
  while (!strchr(answers, k = await())) ;
  put(55, y, k, ink(15), 1);
  return k;
}
int main()
{
  int i;
  /* HABIT: EXEPACK fails in the first 64 KiB. */
  if (codeseg() < 0x1000 && codeseg() >= 0) { printf("Packed file is corrupt"); return 1; }
  spin(0); eighth = spin(0) / 8;        /* HABIT: the delay is measured at the start. */
  if (hasfpu()) eighth /= 24;           /* HABIT: so much faster is a loop with a coprocessor. */
  swapkeys(); findscreen(); cursor(0); fill(0, 0, 80, 25, ' ', 7); seed = ticks();
  for (i = 0; i < 4; i++) card(30 + i * 6, 9, 48 + i);
  mid(40, 13, "M FOR MONO, OR ANY OTHER KEY FOR COLOR", 7);
  mono = await() == 'M';
  fill(0, 0, 80, 25, 176, ink(6)); mid(40, 10, "  R O D E O   P O K E R  ", ink(14));
  tune(t_title); sleep();
  do {
    fill(0, 0, 80, 25, ' ', 7); mid(40, 4, "CHUCK WAGON MENU", ink(14));
    chutes = ask(8, "HOW MANY CHUTES? (1-4)", "1234") - '0';
    dealer = ask(11, "PICK YOUR DEALER (1-3)", "123") - '0';
    quiet = ask(14, "WANT US TO KEEP QUIET? (Y or N)", "YN\r") == 'Y';
    play(); ledger();
  } while (again());
  swapkeys(); speakeroff(); restore();
  return 0;
}
