type Python = import("pyodide").PyodideAPI;

/** The methods of WebPage in ropo_dos/app/web_page.py. */
interface Game {
  work(openTabs: string[]): void;
  turn(): string;
  key(key: string, code: string, shift: boolean): boolean;
  press(button: string): void;
  release(codeOrButton: string): void;
  point(column: number, row: number): void;
  retype(erased: number, text: string): void;
  look_away(hidden: boolean): void;
  drop(files: [path: string, data: Uint8Array][]): void;
  follow(fragment: string): void;
  share(): void;
  download(): void;
}

/** Calls the game, and then shows what came of it. Before the game has started it does nothing. */
type Act = <T>(action: (game: Game) => T) => T | undefined;

/** What `turn` returns. A part that has not changed is left out. */
interface News {
  busy: boolean;
  wait?: number;
  monitor?: MonitorSetup;
  frame?: Frame;
  tune?: Tune;
  prompt?: Prompt;
  said?: string;
  game?: { title: string; fragment: string };
  needsNumpy?: boolean;
  copy?: string;
  link?: string;
  download?: { name: string; data: string };
  openMenu?: boolean;
}

interface MonitorSetup {
  width: number;
  height: number;
  font: string;
  appearances: [ink: number, paper: number, underline: boolean, blink: boolean][];
  palette: [red: number, green: number, blue: number][];
  cursorRows: [first: number, last: number];
  underlineRow: number;
  scanLines: boolean;
  mono: boolean;
}

interface Frame {
  cells: string;
  cursor: [column: number, row: number] | null;
  lit: boolean;
  text: string;
}

interface Tune {
  notes: [hertz: number, seconds: number][];
  volume: number;
}

interface Prompt {
  buttons: [label: string, name: string][];
  steering: boolean;
  typing: boolean;
}

/** tools/web.py writes this to site.json. */
interface Site {
  sizes: Record<string, number>;
  numpy: string;
}
