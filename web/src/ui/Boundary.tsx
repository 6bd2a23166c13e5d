import { Component, type ReactNode } from "react";
import { messageOf } from "../engine/python";
import { Problem } from "./messages";

interface Props {
  /** The contents are tried again when this changes. */
  retryOn?: unknown;
  children: ReactNode;
}

/** Keeps a fault in one part from blanking the page, so that the work can still be undone or saved. */
export class Boundary extends Component<Props, { message?: string }> {
  state: { message?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ message: messageOf(error) });

  componentDidUpdate(before: Props) {
    if (this.state.message && before.retryOn !== this.props.retryOn) this.setState({ message: undefined });
  }

  render() {
    const { message } = this.state;
    return message ? (
      <Problem>This part cannot be shown. {message}. Undo, or open another encounter.</Problem>
    ) : (
      this.props.children
    );
  }
}
