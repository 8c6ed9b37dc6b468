/** What stands before the line that the user types. */
export const PROMPTS = {
  idle: '> ',
  working: 'steer> ',
  asking: 'Run it? (y)es, (a)lways, (n)o, or say why not> ',
}

/** A line that is for the chat, and not for the model. */
export const COMMAND = /^\/[a-z]+$/

/** How to use the chat. */
export const CHAT_HELP = `Type a task and press Enter. Type while the agent works to steer it.
Ctrl-C stops the work. /new begins a new conversation, and /exit leaves.`
