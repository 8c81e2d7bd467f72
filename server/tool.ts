// What a tool, a resource and a prompt are. Nothing here knows the MCP SDK, so the agent loop uses the same tools.
import * as z from 'zod';
import type { Context } from './context.ts';
import { describeIssues, InputError } from './errors.ts';

// zod would compile a parser for each schema, which the few calls of a session never repay.
z.config({ jitless: true });

export interface Tool {
  name: string;
  /** When to use it. Every character is paid for in each session. */
  description: string;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean; openWorldHint: boolean };
  /** Models ignore a tracker whose tools they must first look up. */
  alwaysLoad: boolean;
  /** Called by the plugin's hooks module, and never shown to a model. */
  moduleOnly?: boolean;
  inputSchema(): { type: 'object'; [keyword: string]: unknown };
  /** Checks `input`, and throws an InputError that says how to mend it. */
  call(input: unknown, context: Context): Promise<string>;
}

export interface Resource {
  uri: string;
  name: string;
  description: string;
  mimeType: string;
  read(context: Context): string | Promise<string>;
}

export interface Prompt {
  name: string;
  description: string;
  arguments: { name: string; description: string; required?: boolean }[];
  render(values: Record<string, string | undefined>): string;
}

export interface Toolset {
  tools: Tool[];
  resources?: Resource[];
  prompts?: Prompt[];
  /** Background work for as long as the server lives. Returns how to stop it. */
  start?(context: Context): () => void | Promise<void>;
}

const EFFECTS = {
  reads: { readOnlyHint: true },
  writes: { readOnlyHint: false, destructiveHint: false },
  deletes: { readOnlyHint: false, destructiveHint: true },
};

interface ToolDefinition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  effect: keyof typeof EFFECTS;
  /** Whether it may reach beyond this machine. */
  openWorld?: boolean;
  alwaysLoad?: boolean;
  moduleOnly?: boolean;
  input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, context: Context): string | Promise<string>;
}

export function defineTool<Shape extends z.ZodRawShape>(definition: ToolDefinition<Shape>): Tool {
  const { name, description, effect, openWorld = false, alwaysLoad = false, moduleOnly } = definition;
  const schema = z.object(definition.input);
  return {
    name,
    description,
    alwaysLoad,
    moduleOnly,
    annotations: { ...EFFECTS[effect], openWorldHint: openWorld },
    inputSchema() {
      const { $schema: _, ...keywords } = z.toJSONSchema(schema, { io: 'input', override: dropImpliedBounds });
      return { ...keywords, type: 'object' };
    },
    async call(input, context) {
      const parsed = schema.safeParse(withoutNulls(input ?? {}));
      if (!parsed.success) throw new InputError(`Bad input for ${name}: ${describeIssues(parsed.error)}`);
      return definition.run(parsed.data, context);
    },
  };
}

/** Clients of the Python forgent send null for a parameter that they leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

function dropImpliedBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
