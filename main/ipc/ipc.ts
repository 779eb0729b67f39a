import { BrowserWindow, ipcMain, type IpcMainInvokeEvent } from 'electron';
import type { z } from 'zod';
import { messageOf } from '../files/errors';
import { isManual } from '../windows/manual';
import { ORIGIN } from '../windows/protocol';
import { Workspace } from '../windows/workspace';
import type { Reply } from './contract';
import { EDITOR_ARGUMENTS, WINDOW_ARGUMENTS, WORKSPACE_ARGUMENTS } from './request-arguments';
import { HANDLERS } from './requests';

const allowing = (...checks: object[]) =>
  new Map<unknown, z.ZodType>(checks.flatMap((each) => Object.entries(each)));

const MANUAL_MAY = allowing(WINDOW_ARGUMENTS);
const DEBUGGER_MAY = allowing(WINDOW_ARGUMENTS, WORKSPACE_ARGUMENTS);
const EDITOR_MAY = allowing(WINDOW_ARGUMENTS, WORKSPACE_ARGUMENTS, EDITOR_ARGUMENTS);

function callerOf({ sender, senderFrame }: IpcMainInvokeEvent) {
  const window = BrowserWindow.fromWebContents(sender);
  const workspace = window ? Workspace.of(window) : undefined;
  const isOurs = window && (workspace || isManual(window));
  if (!isOurs || senderFrame !== sender.mainFrame || senderFrame.origin !== ORIGIN) {
    throw new Error('Refused a request from an unknown page.');
  }
  const may = !workspace ? MANUAL_MAY : window === workspace.editor ? EDITOR_MAY : DEBUGGER_MAY;
  return { window, workspace, may };
}

/** The one door into the main process. The sender and every argument are checked. */
export function answerRequests(): void {
  ipcMain.handle(
    'request',
    async (event, name: unknown, args: unknown): Promise<Reply<unknown>> => {
      try {
        const { may, ...caller } = callerOf(event);
        const check = may.get(name);
        if (!check) throw new Error(`Refused "${String(name)}": this window may not ask for it.`);
        const { data, error } = check.safeParse(args);
        if (error) throw new Error(`Refused "${String(name)}": ${error.issues[0]?.message}.`);
        const handler = HANDLERS[name as keyof typeof HANDLERS] as (...all: unknown[]) => unknown;
        return { value: await handler(caller, ...(data as unknown[])) };
      } catch (error) {
        return { error: messageOf(error) };
      }
    },
  );
}
