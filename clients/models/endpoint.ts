// One call of a model's API. The SDK is heavy, so this file is loaded only when a model is first called.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, RetryError, tool, type LanguageModel, type ModelMessage } from 'ai';
import { fetch, type RequestInit } from 'undici';
import { z } from 'zod';
import { Fault, messageOf } from '../../core/domain/errors.ts';
import type { Model } from '../../core/models/config.ts';
import { costOf, Reply, type Turn, type Usage } from '../../core/models/conversation.ts';
import { oneLine } from '../../core/util/text.ts';
import { accessTo, type ModelAccess } from './access.ts';

export interface Request {
  system: string;
  prompt: string;
  turns: readonly Turn[];
  hasShell: boolean;
  timeoutSeconds: number;
}

const ShellInput = z.object({ command: z.string().max(100_000) });
/** With no `execute`, the SDK hands each call back, so that the reply is stored before anything runs. */
const TOOLS = {
  shell: tool({ description: 'Runs a bash command, in a new shell each time.', inputSchema: ShellInput }),
};

const TOO_LONG = /context.(length|size|window)|prompt is too long|too many tokens/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;
const WAIT_SECONDS = { usual: 60, most: 3600 };
/** For a server that reports no usage, so that the caps still hold. */
const CHARACTERS_A_TOKEN = 3;

// The SDK would print its warnings on stdout, among a command's results.
globalThis.AI_SDK_LOG_WARNINGS = false;

/**
 * The SDK retries brief refusals itself. Any other failure is a fault, except a prompt that is too long for the model.
 */
export async function callModel(access: ModelAccess, model: Model, request: Request, signal: AbortSignal) {
  const { url, key } = accessTo(model, access.variables);
  const messages: ModelMessage[] = [{ role: 'user', content: request.prompt }, ...request.turns.flatMap(messagesOf)];
  try {
    const { text, toolCalls, usage } = await generateText({
      model: languageModel(model, url, key, access),
      system: request.system,
      messages,
      tools: request.hasShell ? TOOLS : undefined,
      maxOutputTokens: model.maxReplyTokens,
      abortSignal: AbortSignal.any([signal, AbortSignal.timeout(request.timeoutSeconds * 1000)]),
    });
    const calls = toolCalls.map(({ toolCallId: id, toolName, input, providerMetadata: extra }) => {
      const command = toolName === 'shell' ? ShellInput.safeParse(input).data?.command : undefined;
      return { id, command: command ?? null, extra };
    });
    const reply = Reply.parse(JSON.parse(JSON.stringify({ text, calls })));
    const estimate = (value: unknown) => Math.ceil(JSON.stringify(value).length / CHARACTERS_A_TOKEN);
    const used: Usage = {
      inputTokens: usage.inputTokens || estimate([request.system, messages]),
      outputTokens: usage.outputTokens || estimate(reply),
    };
    const { cacheReadTokens: read = 0, cacheWriteTokens: written = 0 } = usage.inputTokenDetails;
    return { reply, ...used, cost: costOf(model, used, { read, written }) };
  } catch (error) {
    signal.throwIfAborted();
    const cause = RetryError.isInstance(error) ? error.lastError : error;
    const { statusCode = 0, responseHeaders, responseBody = '' } = APICallError.isInstance(cause) ? cause : {};
    if (statusCode === 413 || (statusCode === 400 && TOO_LONG.test(responseBody))) return 'too-long';
    const said = key ? messageOf(cause).replaceAll(key, '[key]') : messageOf(cause);
    const message = oneLine(`${model.model} at ${url}${statusCode ? ` answered ${statusCode}` : ''}: ${said}`);
    if (statusCode === 429 && !NO_CREDIT.test(responseBody)) {
      const seconds = Math.min(Number(responseHeaders?.['retry-after']) || WAIT_SECONDS.usual, WAIT_SECONDS.most);
      throw new Fault('model-error', message, { retryAfterMs: Math.max(seconds, 1) * 1000 });
    }
    throw new Fault('model-error', message, { isFinal: statusCode >= 400 && statusCode < 500 && statusCode !== 408 });
  }
}

function languageModel({ provider, model }: Model, url: string, key: string | undefined, access: ModelAccess) {
  // A redirect would take Anthropic's key header to another host.
  const send = (input: string, init?: RequestInit) =>
    fetch(input, { ...init, dispatcher: access.dispatcher(), redirect: 'error' });
  const common = { baseURL: url, fetch: send as unknown as typeof globalThis.fetch };
  // Given none, the SDK would send the key of Anthropic's own API to any address.
  if (provider === 'anthropic') return createAnthropic({ ...common, apiKey: key ?? '' })(model) satisfies LanguageModel;
  // OpenAI's own reasoning models refuse the older name, and some other servers ignore the newer.
  const transformRequestBody = ({ max_tokens: most, ...body }: Record<string, unknown>) => ({
    ...body,
    [/(\.|\/\/api\.)openai\.(azure\.)?com\//.test(url) ? 'max_completion_tokens' : 'max_tokens']: most,
  });
  return createOpenAICompatible({ ...common, name: provider, apiKey: key, transformRequestBody })(model);
}

function messagesOf({ reply: { text, calls }, responses }: Turn): ModelMessage[] {
  if (calls.length === 0) {
    // Anthropic refuses an empty message.
    return [
      { role: 'assistant', content: text.trim() || '(nothing)' },
      { role: 'user', content: responses.join('\n') },
    ];
  }
  const toolCalls = calls.map(({ id, command, extra }) => ({
    type: 'tool-call' as const,
    toolCallId: id,
    toolName: 'shell',
    input: { command: command ?? '' },
    providerOptions: extra,
  }));
  const results = calls.map(({ id }, i) => ({
    type: 'tool-result' as const,
    toolCallId: id,
    toolName: 'shell',
    output: { type: 'text' as const, value: responses[i] ?? '' },
  }));
  return [
    { role: 'assistant', content: [...(text.trim() ? [{ type: 'text' as const, text }] : []), ...toolCalls] },
    { role: 'tool', content: results },
  ];
}
