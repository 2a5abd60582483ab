// Steering one card among its legal placements, by pointer or by keys.

/** @import {Cell, Placement} from "../bandida-rules.js" */
/** @import {Point} from "./pan_zoom.js" */

const NEAR = 1.25; // in cells: a pointer farther than this from a placement does not mean it
const ASIDE = 0.2; // in cells: how far from the middle each of two placements on the same cells is grasped

/** @type {(cells: Cell[], point: Point) => boolean} */
export const covers = (cells, [x, y]) => cells.some((cell) => cell[0] === Math.floor(x) && cell[1] === Math.floor(y));
/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Cell[]} cells @returns {Point} */
function middle(cells) {
  const [x, y] = [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length);
  return [x, y];
}

/**
 * Sorts things clockwise around their common middle, so that the arrow keys walk round the table.
 * @template T @param {T[]} things @param {(thing: T) => Cell[]} cellsOf
 */
export function clockwise(things, cellsOf) {
  const [x, y] = middle(things.flatMap(cellsOf));
  /** @param {T} thing */
  const angle = (thing) => Math.atan2(x - middle(cellsOf(thing))[0], middle(cellsOf(thing))[1] - y);
  return [...things].sort((one, other) => angle(one) - angle(other));
}

export class Steering {
  /** @type {Placement | null} The placement on show. */
  held = null;
  /** @type {Cell | null} The spot that it turns around. */
  spot = null;
  /** @type {Cell[]} Where the card can go, with the side that is up. */
  spots = [];
  /** The side that is up. Only Bandido's card has two. */
  face = "";
  /** @type {Placement[]} Of that side. */
  #placements = [];
  #pinned = false; // set by a hint: the mouse must not push it away
  /** @type {Placement | null} */
  #pointed = null;

  /** @param {Placement[]} all Of one card. @param {Cell[]} anchors The cells that count as spots: the open ones. */
  constructor(all, anchors) {
    this.all = all;
    this.anchors = anchors;
    this.faces = [...new Set(all.map(({ face }) => face))].sort().reverse();
    this.#turnUp(this.faces[0]);
  }

  /** The ways in which the card can lie on the spot. */
  get ways() {
    return this.#placements.filter(({ cells }) => this.spot && covers(cells, this.spot));
  }

  /** @param {Point | null} point Follows a mouse. A turned card stays so until the mouse means another place. */
  point(point) {
    const nearest = point && this.#nearest(point, this.#placements);
    if (this.#pinned || !point || !nearest || nearest === this.#pointed) return false;
    this.#pointed = nearest;
    this.#hold(nearest, point);
    return true;
  }

  /**
   * Whether this tap places the card. A mouse has shown the placement already; a finger must tap twice.
   * @param {Point} point @param {boolean} byMouse
   */
  tap(point, byMouse) {
    if (byMouse && !this.#pinned) {
      this.point(point);
      if (this.#nearest(point, this.#placements)) return true;
    }
    if (this.held && covers(this.held.cells, point)) return true;
    const onSpot = this.#placements.filter((placement) => covers(this.#spotsOf(placement), point));
    const nearest = this.#nearest(point, onSpot.length ? onSpot : this.#placements);
    if (nearest) this.#hold(nearest, point);
    return false;
  }

  /** @param {number} by To the next spot, or the one before. */
  step(by) {
    const at = this.spot ? this.spots.findIndex((spot) => String(spot) === String(this.spot)) + by : 0;
    this.spot = this.spots.at(at % this.spots.length) ?? null;
    this.held = this.ways[0];
    this.#pinned = false;
  }

  turn() {
    if (this.held) this.held = this.ways[(this.ways.indexOf(this.held) + 1) % this.ways.length];
    else this.step(1);
  }

  flip() {
    const before = this.held;
    this.#turnUp(this.faces.find((face) => face !== this.face) ?? this.face);
    const near = before && this.#nearest(middle(before.cells), this.ways);
    [this.held, this.spot] = near ? [near, this.spot] : [null, null];
  }

  /** @param {string} text Holds this placement, and keeps it there until the player taps or presses a key. */
  pin(text) {
    const placement = this.all.find((each) => each.text === text);
    if (!placement) return;
    this.#turnUp(placement.face);
    this.#hold(placement, middle(placement.cells));
    this.#pinned = true;
  }

  /** @param {Placement} placement */
  #spotsOf({ cells }) {
    return cells.filter((cell) => covers(this.anchors, cell));
  }

  /** @param {string} face */
  #turnUp(face) {
    this.face = face;
    this.#placements = this.all.filter((placement) => placement.face === face);
    const spots = this.#placements.flatMap((placement) => this.#spotsOf(placement));
    this.spots = clockwise([...new Map(spots.map((spot) => [String(spot), spot])).values()], (spot) => [spot]);
  }

  /** @param {Placement} placement @param {Point} point */
  #hold(placement, point) {
    this.held = placement;
    this.#pinned = false;
    /** @param {Cell} spot */
    const away = (spot) => distance(middle([spot]), point);
    [this.spot] = this.#spotsOf(placement).sort((one, other) => away(one) - away(other));
  }

  /** @param {Point} point @param {Placement[]} placements @returns {Placement | undefined} */
  #nearest(point, placements) {
    /** @param {Placement} placement */
    const away = (placement) => distance(this.#handle(placement), point);
    return placements.filter((each) => away(each) < NEAR).sort((one, other) => away(one) - away(other))[0];
  }

  /**
   * Where a pointer means this placement. Two ways round on the same cells each get one long side of the card.
   * @param {Placement} placement @returns {Point}
   */
  #handle(placement) {
    const [x, y] = middle(placement.cells);
    const twins = this.#placements.filter((other) => other.cells.every((cell) => covers(placement.cells, cell)));
    const aside = twins.length > 1 ? (twins[0] === placement ? -ASIDE : ASIDE) : 0;
    return placement.cells[0][1] === placement.cells[1][1] ? [x, y + aside] : [x + aside, y];
  }
}
