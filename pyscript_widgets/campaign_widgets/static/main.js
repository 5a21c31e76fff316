// Every page loads this module. It starts no Python: a widget does that.
import "./search.js";
import "./preview.js";
import "./tables.js";
import "./screen.js";
import "./offline.js";
import "./navigation.js";
import "./widget.js";
