// A photograph on the phone: taking it, sending it at a bearable size, and cutting one card out of it.

import { phoneSecret } from "./line.js";

/**
 * @import {Point, Reading} from "./types.js"
 * @typedef {Reading & {image: HTMLImageElement}} Photo
 */

const MOST_BYTES = 30000000;
const MOST_PIXELS = 70000000;
const SENT_WHOLE = 1000000; // bytes
const LONG_SIDE = 2000;
const PATIENCE = 120000; // a small computer first prepares the deck's faces
const TYPES = ["image/jpeg", "image/png", "image/webp"];
const CUTOUT_SIDE = 500;
const AROUND = 0.08; // of a card's sides, so that its edges show

// It stays out of the redrawn page, which may change while the camera is open.
const chooser = Object.assign(document.createElement("input"), {
  type: "file",
  accept: TYPES.join(),
  hidden: true,
});
chooser.setAttribute("capture", "environment");
document.body.append(chooser);

/** Only from a touch. If the camera is left with no photograph, nothing is called. @param {(file: File) => void} taken */
export function openCamera(taken) {
  chooser.value = "";
  chooser.onchange = () => chooser.files?.[0] && taken(chooser.files[0]);
  chooser.click();
}

/**
 * Its Error is for the player to read. A lesson's cards are only found, and not named.
 * @type {(file: File, isLesson?: boolean) => Promise<Photo>}
 */
export async function readPhoto(file, isLesson = false) {
  const sent = file.size <= SENT_WHOLE ? file : await scaledDown(file);
  const reply = await send(sent, isLesson ? "photo?lesson" : "photo");
  if (reply.refusal) throw new Error(reply.refusal.message);
  return { ...reply.photo, image: await imageOf(sent) };
}

/** @type {(picture: Blob, path: string) => Promise<{refusal?: {message: string}, photo: Reading}>} */
async function send(picture, path) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), PATIENCE);
  try {
    const headers = { "X-Phone": phoneSecret() };
    const response = await fetch(path, { method: "POST", body: picture, headers, signal: control.signal });
    return await response.json();
  } catch {
    throw new Error("The photograph did not reach the table. Take it again.");
  } finally {
    clearTimeout(timer);
  }
}

/** @param {File} file */
async function scaledDown(file) {
  if (!TYPES.includes(file.type)) throw new Error("This is not a JPEG, PNG or WebP picture");
  if (file.size > MOST_BYTES) throw new Error("A photograph can have 30,000,000 bytes at most");
  const image = await imageOf(file);
  try {
    const { naturalWidth: width, naturalHeight: height } = image;
    if (width * height > MOST_PIXELS) throw new Error("A photograph can have 70,000,000 pixels at most");
    const scale = Math.min(1, LONG_SIDE / Math.max(width, height));
    return await painted(width * scale, height * scale, (context) => {
      context.scale(scale, scale);
      context.drawImage(image, 0, 0);
    });
  } finally {
    forget(image);
  }
}

/** One card, set straight, and outlined among its neighbours. @type {(photo: Photo, corners: Point[]) => Promise<HTMLImageElement>} */
export async function cardPicture(photo, corners) {
  const [origin, right, , below] = inPixels(photo, corners);
  const axes = [right, below].map(([x, y]) => [x - origin[0], y - origin[1]]);
  const sides = axes.map(([x, y]) => Math.hypot(x, y));
  const [width, height] = sides.map((side) => (side * CUTOUT_SIDE) / Math.max(...sides));
  const picture = await painted(width * (1 + 2 * AROUND), height * (1 + 2 * AROUND), (context) => {
    const card = new DOMMatrix().scale(width, height).translate(AROUND, AROUND);
    context.setTransform(card.multiply(new DOMMatrix([...axes.flat(), ...origin]).inverse()));
    context.drawImage(photo.image, 0, 0);
    for (const [x, y] of inPixels(photo, corners)) context.lineTo(x, y);
    context.closePath();
    context.resetTransform();
    Object.assign(context, { strokeStyle: "#ffc400", lineWidth: 8, shadowColor: "#000", shadowBlur: 6 });
    context.stroke();
  });
  return imageOf(picture);
}

/** @type {(photo: Photo, corners: Point[]) => Point[]} */
export function inPixels({ image }, corners) {
  return corners.map(([x, y]) => [x * image.naturalWidth, y * image.naturalHeight]);
}

/** @param {HTMLImageElement} image */
export function forget(image) {
  URL.revokeObjectURL(image.src);
}

/** @type {(width: number, height: number, paint: (context: CanvasRenderingContext2D) => void) => Promise<Blob>} */
function painted(width, height, paint) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(width), Math.ceil(height)];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  paint(context);
  return new Promise((done, fail) => {
    const tooLarge = () => fail(new Error("This phone has no room for that photograph"));
    canvas.toBlob((blob) => (blob ? done(blob) : tooLarge()), "image/jpeg", 0.9);
  });
}

/** The browser turns it upright. @type {(picture: Blob) => Promise<HTMLImageElement>} */
function imageOf(picture) {
  const image = new Image();
  return new Promise((done, fail) => {
    image.onload = () => done(image);
    image.onerror = () => {
      forget(image);
      fail(new Error("This picture is damaged: take it again"));
    };
    image.src = URL.createObjectURL(picture);
  });
}
