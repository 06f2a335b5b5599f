// The labelling page.

import { LabelLoop } from "../lib/label-loop.js";
import { element } from "../lib/screen.js";

const several = element("several");

const loop = new LabelLoop(element("labelling"), {
  commands: {
    several: () => loop.picker.setSeveral((several.ariaPressed = !loop.picker.several)),
    "cannot-tell": () => loop.give([]),
  },
  present: (stage) => (several.hidden = stage.multi || !stage.allows_several),
});

loop.load();
