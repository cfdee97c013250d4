import { showHome } from "./screens/home.js";
import { loadCatalogue } from "./shared/http.js";
import { applyPreferences } from "./shared/memory.js";
import { openTable } from "./table/open.js";

applyPreferences();
const [, kind, id = ""] = location.pathname.toLowerCase().split("/");
const catalogue = await loadCatalogue();
if (kind === "t") openTable(id, catalogue);
else if (kind === "s" || kind === "b") (await import("./sheet/open.js")).openScorekeeper(kind, id, catalogue);
else showHome(catalogue);
