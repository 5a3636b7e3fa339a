/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_kind] Only the type checker reads it.
 */
export const element = (id, _kind) => /** @type {T} */ (document.getElementById(id));

/** @param {string} base64 */
export const bytes = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
