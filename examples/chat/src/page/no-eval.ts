import { config } from 'zod'

// The AI SDK's schemas would try `new Function`, which the page's security policy refuses.
config({ jitless: true })
