// Every page loads this script. It starts no Python: a widget does that.
import { obstacle } from "./unable.js";
import "./search.js";
import "./preview.js";
import "./tables.js";
import "./screen.js";
import "./offline.js";
import "./navigation.js";

// It is in the same file, but is run only where it can work.
if (!obstacle) import("./widget.js");
