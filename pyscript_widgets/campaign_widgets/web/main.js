// Every page loads this script. It starts no Python: a widget does that.
import { obstacle } from "./runtime/unable.js";
import "./search/search.js";
import "./reference/preview.js";
import "./reference/tables.js";
import "./reference/dice.js";
import "./reference/chances.js";
import "./reference/screen.js";
import "./offline/offline.js";
import "./reference/navigation.js";

// It is in the same file, but is run only where it can work.
if (!obstacle) import("./widget/widget.js");
