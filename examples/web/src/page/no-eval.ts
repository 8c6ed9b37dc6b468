import { config } from 'zod'

// The AG-UI client's schemas would try `new Function`, which the page's security policy refuses.
config({ jitless: true })
