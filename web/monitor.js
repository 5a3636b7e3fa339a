// Draws the cells. Python supplies the font, the palette and what each attribute looks like.
import { bytes } from "./common.js";

export const COLUMNS = 80;
export const ROWS = 25;
const SCAN_LINE_SHADE = "#0005";

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * The frame is enlarged by whole numbers to just past its size on the display, and the browser
 * then shrinks it a little. Strokes stay both sharp and even.
 * @param {HTMLCanvasElement} canvas
 * @param {MonitorSetup} setup
 */
export function openMonitor(canvas, setup) {
  const { width, height, cursorRows } = setup;
  const font = bytes(setup.font);
  const colours = new Uint32Array(
    Uint8Array.from(setup.palette.flatMap((c) => [...c, 255])).buffer,
  );
  const image = new ImageData(COLUMNS * width, ROWS * height);
  const pixels = new Uint32Array(image.data.buffer);
  const small = document.createElement("canvas");
  [small.width, small.height] = [image.width, image.height];

  function enlarge() {
    const across = Math.ceil((canvas.clientWidth * devicePixelRatio) / image.width) || 1;
    const down = Math.max(Math.ceil((canvas.clientHeight * devicePixelRatio) / image.height), 2);
    if (canvas.width !== image.width * across || canvas.height !== image.height * down) {
      [canvas.width, canvas.height] = [image.width * across, image.height * down];
    }
    const context = contextOf(canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(small, 0, 0, canvas.width, canvas.height);
    context.fillStyle = SCAN_LINE_SHADE;
    for (let line = 1; setup.scanLines && line <= image.height; line++) {
      context.fillRect(0, line * down, canvas.width, -Math.floor(down / 2));
    }
  }

  /** @param {Frame} frame */
  function draw({ cells, cursor, lit }) {
    const page = bytes(cells);
    for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
      const [column, row, code] = [cell % COLUMNS, Math.floor(cell / COLUMNS), page[2 * cell]];
      const [ink, paper, underline, blink] = setup.appearances[page[2 * cell + 1]];
      const hasCursor = cursor?.[0] === column && cursor[1] === row;
      const joins = code >= 0xc0 && code < 0xe0; // A ninth column repeats the eighth for these.
      for (let y = 0; y < height; y++) {
        const glyph = font[code * height + y];
        let dots = (glyph << 1) | (joins ? glyph & 1 : 0);
        if (underline && y === setup.underlineRow) dots = 0x1ff;
        if (blink && !lit) dots = 0;
        if (hasCursor && y >= cursorRows[0] && y <= cursorRows[1]) dots = 0x1ff;
        const start = (row * height + y) * image.width + column * width;
        for (let x = 0; x < width; x++) {
          pixels[start + x] = colours[dots & (0x100 >> x) ? ink : paper];
        }
      }
    }
    contextOf(small).putImageData(image, 0, 0);
    enlarge();
  }

  return { draw, enlarge };
}
