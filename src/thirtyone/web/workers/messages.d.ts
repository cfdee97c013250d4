// These pass between the page and the worker that runs Python.

/** Says why the worker has stopped: each has its sentence in site/status.js. */
export type Stop = "download" | "unable" | "storage" | "newer" | "damaged" | "elsewhere";

/** A request's last part is an "end" or a refusal. A file's name comes before its contents. */
export type AnswerKind = "part" | "name" | "end" | "refused";

export type ToWorker =
  | { type: "ask"; number: number; text: string; file: Uint8Array }
  | { type: "send"; number: number; text: string }
  | { type: "cancel"; number: number };

export type FromWorker =
  | { type: "progress"; share: number; downloaded: boolean }
  | { type: "stop"; why: Stop }
  | { type: "answer"; number: number; kind: AnswerKind; data: Uint8Array<ArrayBuffer> };
