/** The advice to add the site to the home screen. */
import { tr } from "../words.js";

export const erasureWarning = () =>
  tr("Safari may erase your games after a week without a visit. Tap Share, then Add to Home Screen, and play there.");
