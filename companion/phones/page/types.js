// The shapes of what the server sends: scoring/views.py and companion/phones/messages.py. Only tsc reads this.

/**
 * @typedef {{offer: string, answers: string[]}} Link
 * @typedef {{text: string, tone: string, link: Link?, seat: number?, colour: string?}} Phrase
 *
 * @typedef {{kind: "note", phrases: Phrase[], aside: string, hint: boolean}} Note
 * @typedef {{kind: "steps", names: string[], current: string}} Steps
 * @typedef {{kind: "pad", aside: boolean}} ScorePad
 * @typedef {{count: number, note: string, link: Link?}} GridCell
 * @typedef {{label: Phrase, detail: string, cells: GridCell[], tail: Phrase}} GridRow
 * @typedef {{kind: "grid", seats: number[], rows: GridRow[], tail_heading: string}} Grid
 * @typedef {{label: string, cells: {text: string, note: string, link: Link?}[]}} LedgerRow
 * @typedef {{kind: "ledger", columns: {seat: number, heading: string}[], rows: LedgerRow[],
 *   next: Link?, past: number}} Ledger
 * @typedef {{kind: "card-row", cards: Phrase[]}} CardRow
 * @typedef {{name: string, count: string, detail: Phrase[], value: string, marks: string, colour: string?,
 *   link: Link?}} Meld
 * @typedef {{kind: "areas", areas: {seat: number, melds: Meld[], link: Link?}[]}} Areas
 * @typedef {{seat: number, figure: string, status: Phrase[], holdings: Phrase[], link: Link?}} SeatColumn
 * @typedef {{kind: "columns", columns: SeatColumn[]}} SeatColumns
 * @typedef {{label: string, count: number, shape: string, link: Link?}} Meter
 * @typedef {{chips: Phrase[], remark: Phrase}} Wager
 * @typedef {{seat: number, role: Phrase, meters: Meter[], wagers: Wager[]}} MeterRow
 * @typedef {{kind: "meters", title: Phrase[], target: number, sides: Phrase[], rows: MeterRow[],
 *   edit_key: string}} Meters
 * @typedef {{kind: "switches", title: string, groups: [string, Phrase[]][]}} Switches
 * @typedef {Note | Steps | ScorePad | Grid | Ledger | CardRow | Areas | SeatColumns | Meters | Switches} Block
 *
 * @typedef {{kind: "choice", text: string, labels: string[]}} Choice
 * @typedef {{kind: "number", text: string, most: number, value: number}} NumberField
 * @typedef {{kind: "words", text: string, value: string, keypad: string, allowed?: string[]}} Words
 * @typedef {{kind: "confirm", text: string, yes: string}} Confirm
 * @typedef {{name: string, variant: string, colour: string?, allowed: boolean}} CardOption
 * @typedef {{kind: "cards", text: string, options: CardOption[], least: number,
 *   value: string[]}} Cards
 * @typedef {Choice | NumberField | Words | Confirm | Cards} Field
 * @typedef {{id: string, label: string, key: string, seat: number?, place: "bar" | "menu" | "block",
 *   field: Field?, by_turn: boolean, continues: boolean, at_once: boolean, is_main: boolean,
 *   is_idle: boolean, words: string, opening: Field?}} Offer
 *
 * @typedef {{seat: number, word: string, fresh: boolean}} Call
 * @typedef {{prompt: string, progress: string, notes: Record<number, string>, waiting_for: number[],
 *   race: {locked_out: number[], word: string}?, race_aside?: boolean, call: Call?, sealed: boolean}} Scene
 * @typedef {{first: number, certain: boolean, finish: string, margin: string,
 *   order: {seat: number, behind_ms: number}[]}} Verdict
 * @typedef {{armed: boolean, guarded: boolean, asking: boolean, verdict: Verdict?,
 *   contends: boolean}} Race
 * @typedef {{label: string, points: number}} PadLine
 * @typedef {{number: number, lines: PadLine[][]}} Round
 * @typedef {{totals: number[], finished: boolean, winners: number[], result: string, warnings: string[],
 *   rounds: Round[], tie_break: string, places: number[]}} Pad
 * @typedef {{mark: number, round: number, event: number}} Occasion
 * @typedef {{name: string, barred: boolean, phone: string?}} Seat
 * @typedef {{title: string, rules: string[], rule_sheet: string, setup: string, round_word: string,
 *   name: string, pictures: Record<string, {path: string, colour: string?}>}} Game
 * @typedef {{game: Game, scene: Scene, blocks: Block[], offers: Offer[], pad: Pad, seats: Seat[], race: Race,
 *   countdown: number?, unsaved: boolean, photo_subject: string?, progress: number[][], occasion: Occasion,
 *   photos_for_others: [number, string][],
 *   cards_entered: string[], task: string, changes_asked: boolean}} Table
 *
 * @typedef {{seat: number?, table: Table}} Viewer A table as one seat sees it, or with no seat as all do.
 * @typedef {{seat: number, table: Table}} Player
 *
 * @typedef {{name: string, seat: number?, held: boolean, awake: boolean, host: boolean, mine: boolean}} Place
 * @typedef {{game: string, title: string, least: number, most: number, house_rules: Record<string, string>,
 *   is_plain: boolean, rules: string[], play_to: number, highest_wins: boolean}} Playable
 * @typedef {[string, string, string]} ListedPlay Its id, what was played, and how it went.
 * @typedef {{games: Playable[], unfinished: ListedPlay[], players: string[]}} Catalogue
 * @typedef {{title: string, heads: string[], rows: string[][], worded: number[]}} Figures
 * @typedef {{title: string, remarks: string[], tables: Figures[], plays: ListedPlay[]}} Page
 * @typedef {{screen: boolean, table: string, title: string, places: Place[], asked_for: string?,
 *   turned_down: string?, requests: string[], is_host: boolean, starts: boolean, may_take_over: boolean,
 *   invitation: string[], shown: Page?, late: {table: string, text: string, offer: string}[]}} Room
 * @typedef {{link: string, code: string[]}} Share
 * @typedef {{symbol: string, colour: string, on_dark: string, on_light: string, lettering: string}} Look
 *
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{face: string, details: Record<string, string>}} Card
 * @typedef {[number, number]} Point Shares of a photograph's sides. Corners go clockwise.
 * @typedef {{marker: number, status: "card" | "blank" | "foreign" | "unknown", text: string,
 *   corners: Point[], around: Point[]}} Found A sticker. `around` are the corners of its card.
 * @typedef {{corners: Point[], state: "sure" | "doubtful" | "answered" | "left out", card: Card?}} Pictured
 * @typedef {{key: string, found: Found[], cards: Pictured[], remark: string,
 *   needs_counting: boolean}} Reading
 * @typedef {{id: string, name: string, kind: string}} TaughtFace
 * @typedef {{taught: TaughtFace[], next: string[], varied: string[], problem: string}} Faces
 *   Copies of a `varied` kind may differ, so nobody knows when all of them are taught.
 * @typedef {{refusal?: Refusal, field?: Field, next?: string, card?: Card, photo?: Reading,
 *   catalogue?: Catalogue, page?: Page}} Reply
 * @typedef {{type: "welcome", looks: Look[], shades: Record<string, string>, now: number}} Welcome
 * @typedef {{type: "state", feeds: Record<string, object?>}} State
 * @typedef {{type: "news", text: string, ruled: boolean, alarm?: boolean}} News
 * @typedef {Welcome | State | News | {type: "ping", number: number} | {type: "bye", reason: string}
 *   | {type: "reply", id: string} & Reply} Message
 */

export {};
