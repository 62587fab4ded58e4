/** What Suasion's server says beyond standard LSP. */

import * as vscode from "vscode";
import { NotificationType, type Range, RequestType } from "vscode-languageclient/node";

export const ELEMENT_TYPES = [
  "lead",
  "position",
  "claim",
  "counterclaim",
  "rebuttal",
  "evidence",
  "conclusion",
] as const;
export type ElementType = (typeof ELEMENT_TYPES)[number];

export interface Element {
  type: ElementType;
  rating: string;
  /** Its prose, without the markup in between. */
  ranges: Range[];
}

export interface Analysis {
  uri: string;
  version: number;
  /** "ok", or the reason why there are no elements. */
  status: string;
  /** That reason as a sentence for the writer. */
  message: string;
  /** Whether "analyse anyway" would help. */
  overrulable: boolean;
  notes: number;
  elements: Element[];
}

export interface Review {
  uri: string;
  markdown: string;
}

export interface ArgumentMap {
  version: number;
  /** Escaped and script-free. A node with `data-element="i"` stands for `ranges[i]`. */
  html: string;
  ranges: Range[];
}

export const analysisNotification = new NotificationType<Analysis>("suasion/analysis");
export const reviewNotification = new NotificationType<Review>("suasion/review");
export const mapRequest = new RequestType<{ uri: string }, ArgumentMap | null, void>("suasion/map");

export function toEditorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
