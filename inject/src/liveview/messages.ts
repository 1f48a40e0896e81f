// What the live view's page and its server, bridge/internal/live, say to each other.

export type Control = "agent" | "taken" | "hand_over" | "pick";

export interface Scene {
  control: Control;
  message: string;
  tabs: { id: string; title: string }[];
  shown: string;
  url: string;
  dialog: { type: string; message: string; default: string } | null;
  crashed: boolean;
}

export interface Call {
  number: number;
  at: string;
  tool: string;
  details: string;
  outcome: string;
  sent: string[] | null;
}

export interface Update {
  scene?: Scene;
  calls?: Call[];
  notice?: string;
}

/** A place, in fractions of the picture. */
export interface Place {
  x: number;
  y: number;
}

export type Gesture =
  | ({ type: "move" | "down" | "up"; button: string; held: number; count: number; modifiers: string[] } & Place)
  | ({ type: "scroll"; byX: number; byY: number } & Place)
  | { type: "key"; text: string; modifiers: string[] }
  | { type: "text" | "tab"; text: string }
  | { type: "dialog"; accept: boolean; text: string }
  | { type: "answer"; accept: boolean }
  | { type: "resize"; width: number; height: number }
  | { type: "take" | "back" | "reload" };

export type Send = (gesture: Gesture) => void;
