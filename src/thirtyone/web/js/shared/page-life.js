/** Lets a page clean up after itself. With no server, one document shows page after page, so that Python starts once. */

let life = new AbortController();

/** Returns `addEventListener` options that remove the listener when the current page ends. */
export const whilePageLasts = () => ({ signal: life.signal });

/** @param {() => void} cleanUp */
export const onPageEnd = (cleanUp) => life.signal.addEventListener("abort", cleanUp);

export function endPage() {
  life.abort();
  life = new AbortController();
}

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type @param {(event: WindowEventMap[Type]) => void} listener
 */
export const listenOnPage = (type, listener) => addEventListener(type, listener, whilePageLasts());
