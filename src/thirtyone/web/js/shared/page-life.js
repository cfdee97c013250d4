/** Lets a page clean up after itself. With no server, one document shows page after page, so that Python starts once. */

let life = new AbortController();

/** Gives the options for a listener that belongs to the page which is now shown. */
export const whilePageLasts = () => ({ signal: life.signal });

/** @param {() => void} cleanUp */
export const onPageEnd = (cleanUp) => life.signal.addEventListener("abort", cleanUp);

export function endPage() {
  life.abort();
  life = new AbortController();
}

/**
 * Listens to the window for as long as the page is shown.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type @param {(event: WindowEventMap[Type]) => void} listener
 */
export const listenOnPage = (type, listener) => addEventListener(type, listener, whilePageLasts());
