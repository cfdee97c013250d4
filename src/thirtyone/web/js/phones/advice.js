/** What both the host and a guest are told when phones cannot connect. */
import { tr } from "../words.js";

export const blockedAdvice = () =>
  tr("Put both on the same Wi-Fi, or on one phone's hotspot. Failing that, the game needs a server.");

export const noRelayText = () =>
  tr("The relays that introduce phones cannot be reached. Check the internet connection, or try another network.");
