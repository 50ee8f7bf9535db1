/** @import {Drawn, Move} from "../types.js" */
import { Component, h } from "../../preact/preact.js";

/** The first moves of a long list and the pinned one, and a button that adds as many again. */
export class Paged extends Component {
  /**
   * @param {{moves: Move[], count: number, pinned?: string, draw: (move: Move) => Drawn}} props
   * @param {{pages?: number}} state
   */
  render({ moves, count, pinned, draw }, { pages = 1 }) {
    const shown = moves.filter(({ move }, i) => i < pages * count || move === pinned);
    const left = moves.length - shown.length;
    return [
      shown.map(draw),
      left > 0 &&
        h(
          "button",
          { class: "more", onClick: () => this.setState({ pages: pages + 1 }) },
          `Show more (${left.toLocaleString("en")} left)`,
        ),
    ];
  }
}
