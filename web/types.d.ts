// The parts of the public API that the dashboard reads.

type Value = number | string | boolean | null;
type Pairs = Record<string, string>;
type AxisRange = { start: number; stop: number; num: number; scale: "linear" | "log" };
type Setting = Value | number[] | AxisRange | { weights: number[] };

interface Parameter {
  name: string;
  meaning: string;
  type: "number" | "integer" | "boolean" | "choice" | "signal" | "text";
  default: Value;
  options?: string[];
}

interface Model {
  name: string;
  summary: string;
  parameters: Parameter[];
  fields: { name: string; meaning: string }[];
  grid_example: Record<string, Setting>;
}

interface Tool {
  name: string;
  summary: string;
  parts: { name: string; meaning: string }[];
  parameters: Parameter[];
  fields: { name: string; meaning: string; shaped?: boolean }[];
  formats: string[];
}

/** An array with the signal's shape, real or complex. */
type Shaped = unknown[] | { re: unknown[]; im: unknown[] };

interface Report {
  notes: string[];
  verdict?: { status: string; reason: string };
  learned?: Record<string, unknown>;
  columns?: Fields[];
  labels?: Record<string, number>;
  magnetizations?: Record<string, number>;
  u?: number[][];
  v?: number[][];
}

/** A number for each variable, by its name. */
type ByVariable = Record<string, number | null>;

/** The result of a regression. */
interface Fit {
  coefficients: ByVariable;
  scale: ByVariable;
  debiased?: ByVariable;
  stderr?: ByVariable;
  low?: ByVariable;
  high?: ByVariable;
  p_value?: ByVariable;
  path?: object;
  cross_validation?: object;
}

interface Job {
  id: string;
  model: string;
  params: Record<string, Setting>;
  owner: string;
  state: "queued" | "running" | "succeeded" | "failed" | "cancelled";
  progress: { done: number; total: number; unconverged: number };
  seconds_left: number | null;
  share_done: number | null;
  created_at: string;
  error: { detail: string } | null;
}

/** What is on show: a request, or a job. It is all in the page's URL. */
interface View {
  request: Pairs;
  picture: Pairs;
  job?: string;
}

interface Side {
  parameter: string | null;
  low: number;
  high: number;
  log: boolean;
  zero_band: number;
}

/** From a picture's metadata. */
interface Geometry {
  area: [number, number, number, number];
  x: Side;
  y: Side;
  fields: string[];
  held: Record<string, number>;
}

type Fields = Record<string, Value>;

declare function SwaggerUIBundle(options: object): void;

/** Takes one of Swagger UI's React components, and gives the one to use in its place. */
type SwaggerWrapper = (original: unknown, system: { React: any }) => (props: any) => unknown;
