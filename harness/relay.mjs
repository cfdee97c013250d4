// A Nostr relay for the tests: node relay.mjs PORT LOG. It writes all that it is sent to the log.
import { appendFileSync } from "node:fs";
import { EventRepository } from "@nostr-relay/common";
import { NostrRelay } from "@nostr-relay/core";
import { WebSocketServer } from "ws";

const [port, log] = process.argv.slice(2);

class NoStorage extends EventRepository {
  isSearchSupported = () => false;
  upsert = () => ({ isDuplicate: false });
  find = () => [];
}

const relay = new NostrRelay(new NoStorage(), { filterResultCacheTtl: 0 });
// strfry, which many public relays run, refuses an ephemeral event that is a minute old.
relay.register({
  beforeHandleEvent: (event) => ({ canHandle: Math.abs(event.created_at - Date.now() / 1000) < 60 }),
});

new WebSocketServer({ port: Number(port) }, () => console.log("listening")).on("connection", (socket) => {
  relay.handleConnection(socket);
  socket.on("message", (data) => {
    appendFileSync(log, `${data}\n`);
    relay.handleMessage(socket, JSON.parse(data));
  });
  socket.on("close", () => relay.handleDisconnect(socket));
  socket.on("error", () => {});
});
