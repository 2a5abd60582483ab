// Steering one card among the placements that the server listed for it.

const REACH = 1.25; // in cells: a pointer farther than this from a placement does not mean it
const ASIDE = 0.2;

const same = (one, other) => one[0] === other[0] && one[1] === other[1];
export const covers = (cells, point) => cells.some((cell) => same(cell, point.map(Math.floor)));
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const middle = (cells) => [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length);

/** Sorts things clockwise around their common middle, so that the arrow keys walk round the table. */
export function clockwise(things, cellsOf) {
  const [x, y] = middle(things.flatMap(cellsOf));
  const angle = (thing) => Math.atan2(x - middle(cellsOf(thing))[0], middle(cellsOf(thing))[1] - y);
  return [...things].sort((one, other) => angle(one) - angle(other));
}

export class Placing {
  held = null; // the placement on show
  spot = null; // the open cell that it turns around
  pinned = false; // set by a hint: the mouse must not push it away
  #pointed = null;

  constructor(placements) {
    this.all = placements;
    this.sides = [...new Set(placements.map((placement) => placement.exits))].sort().reverse();
    this.#showSide(this.sides[0]);
  }

  /** The ways in which the card can lie on the spot. */
  get ways() {
    return this.placements.filter((placement) => this.spot && covers(placement.spots, this.spot));
  }

  /** Follows a mouse. A card that was turned stays so until the mouse means another placement. */
  point(point) {
    const nearest = point && this.#nearest(point, this.placements);
    if (this.pinned || !nearest || nearest === this.#pointed) return false;
    this.#pointed = nearest;
    this.#hold(nearest, point);
    return true;
  }

  /** Whether this tap places the card. A mouse has shown the placement already; a finger must tap twice. */
  tap(point, byMouse) {
    if (byMouse && !this.pinned) {
      this.point(point);
      return Boolean(this.#nearest(point, this.placements)) || Boolean(this.held && covers(this.held.cells, point));
    }
    if (this.held && covers(this.held.cells, point)) return true;
    const onRing = this.placements.filter((placement) => covers(placement.spots, point));
    const nearest = this.#nearest(point, onRing.length ? onRing : this.placements);
    if (nearest) this.#hold(nearest, point);
    return false;
  }

  step(by) {
    const at = this.spot ? this.spots.findIndex((spot) => same(spot, this.spot)) + by : 0;
    this.spot = this.spots.at(at % this.spots.length);
    this.held = this.ways[0];
    this.pinned = false;
  }

  turn() {
    if (!this.held) return this.step(1);
    this.held = this.ways[(this.ways.indexOf(this.held) + 1) % this.ways.length];
  }

  flip() {
    const before = this.held;
    this.#showSide(this.sides.find((side) => side !== this.side) ?? this.side);
    const near = before && this.#nearest(middle(before.cells), this.ways);
    [this.held, this.spot] = near ? [near, this.spot] : [null, null];
  }

  pin(move) {
    const placement = this.all.find((each) => each.move === move);
    this.#showSide(placement.exits);
    this.#hold(placement, middle(placement.cells));
    this.pinned = true;
  }

  #showSide(side) {
    this.side = side;
    this.placements = this.all.filter((placement) => placement.exits === side);
    const spots = new Map(this.placements.flatMap((placement) => placement.spots).map((spot) => [String(spot), spot]));
    this.spots = clockwise([...spots.values()], (spot) => [spot]);
  }

  #hold(placement, point) {
    this.held = placement;
    this.pinned = false;
    [this.spot] = [...placement.spots].sort((one, other) => distance(middle([one]), point) - distance(middle([other]), point));
  }

  #nearest(point, placements) {
    const away = (placement) => distance(this.#handle(placement), point);
    return placements.filter((each) => away(each) < REACH).sort((one, other) => away(one) - away(other))[0];
  }

  /** Where a pointer means this placement. Two ways round on the same cells each get one long side of the card. */
  #handle(placement) {
    const [x, y] = middle(placement.cells);
    const twins = this.placements.filter((other) => other.cells.every((cell) => covers(placement.cells, cell)));
    const aside = twins.length > 1 ? (twins[0] === placement ? -ASIDE : ASIDE) : 0;
    return placement.cells[0][1] === placement.cells[1][1] ? [x, y + aside] : [x + aside, y];
  }
}
