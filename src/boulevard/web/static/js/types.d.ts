// What the server sends: see web/views.py and web/layouts.py.

interface Spot {
  x: number;
  y: number;
  fan?: [number, number];
  fanned?: number;
  grows?: boolean;
}

interface Arrangement {
  width: number;
  height: number;
  spots: Record<string, Spot>;
  signs: Record<string, Spot>;
  shorterThan?: number;
}

interface Place {
  name: string;
  kind: string;
  label: string;
  key: string;
}

interface Layout {
  piles: Place[];
  arrangements: Arrangement[];
  namesWants: boolean;
  passes: number | null;
  cards: number;
}

interface Pile {
  ids: number[];
  faces: string[];
  hidden: number;
  wants: string | null;
  refusal: string;
  stuck: string | null;
}

interface Route {
  move: string;
  source: string;
  card: number | null;
  targets: string[];
  tap: boolean;
  useful: boolean;
}

interface Position {
  status: "playing" | "won" | "lost";
  score: number | null;
  foundation: number;
  pass: number;
  routes: Route[];
  piles: number[];
}

interface Prospect {
  action: string;
  position: number;
  moves: number;
  clockFrom: number;
  choices: Record<string, number | null>;
}

interface Prospects {
  prospects: Prospect[];
  positions: Position[];
  piles: Pile[];
}

interface Outlook extends Prospects {
  revision: number;
  playedMs: number;
  helped: string[];
  finish: string;
}

interface Slip {
  after: number;
  move: string;
  better: string;
}

interface Advice {
  compiling?: true;
  /** Absent from a hint that does not peek. */
  chance: "yes" | "no_longer" | "never" | "not_sure";
  slip: Slip | null;
  move?: string | null;
  film?: Prospects;
}

interface Opening {
  id: string;
  game: string;
  deal: number;
  level: string | null;
  day: string | null;
  open: boolean;
  usualLevel: string;
  suggestedLevel: string | null;
  draft: object | null;
  previous: string | null;
  outlook: Outlook;
}

interface Settings {
  marks: boolean;
  autoplay: boolean;
  verdicts: boolean;
  fair_hints: boolean;
  cards_seen: boolean | null;
  shortcuts: boolean;
}

interface Words {
  [key: string]: string | Words;
}

interface Start {
  layout: Layout;
  newcomer: boolean;
  opening: Opening;
  settings: Settings;
  words: Words;
}

// What the page keeps and sends.

/** One prospect, with its position and piles looked up. */
interface Scene extends Omit<Position, "piles">, Omit<Prospect, "position"> {
  piles: Record<string, Pile>;
}

interface Unsent {
  revision: number;
  actions: string[];
  playedMs: number;
  draft: object | null;
}
