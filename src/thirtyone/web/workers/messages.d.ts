// The messages between the page and the worker that runs Python.

/** Why the worker has stopped. Each has its sentence in site/status.js. */
export type Stop = "download" | "unable" | "storage" | "disconnected" | "newer" | "damaged" | "elsewhere";

/** A request's last part is an "end", a refusal, or the loss of another phone. A file's name comes before its contents. */
export type AnswerKind = "part" | "name" | "end" | "refused" | "lost";

export type ToWorker =
  | { type: "start"; touchPoints: number }
  | { type: "ask"; number: number; text: string; file: Uint8Array }
  | { type: "send"; number: number; text: string }
  | { type: "cancel"; number: number };

export type FromWorker =
  | { type: "progress"; share: number; downloaded: boolean; offline?: boolean }
  | { type: "stop"; why: Stop }
  | { type: "answer"; number: number; kind: AnswerKind; data: Uint8Array<ArrayBuffer> };
