import { readFile } from 'node:fs/promises'
import { recordModel } from '@forerun/replay'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'
import { call, drop, open, openWithModel } from './helpers.js'

test('a saved cassette replays without the model, from the picker and from a drop', async () => {
  const toolCalls = [call('write_file', { path: 'a.md', content: 'one\ntwo\n' })]
  const app = await openWithModel({ turns: [{ toolCalls }, { text: 'All saved.' }] })
  const { page, model, button, waiting, early } = app
  const bothDone = async () => {
    for (const side of [waiting, early]) {
      await side.reaches('Done')
      expect(await side.run.textContent()).toMatch(/Saved a\.md, 2 lines.*All saved\./)
    }
  }
  const eject = async () => {
    await button('Eject cassette').click()
    await page.getByText('Real model my-model').waitFor()
  }
  await button('Run').click()
  await bothDone()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Save cassette' }).press('Enter'),
  ])
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button('Open cassette').press('Enter'),
  ])
  await chooser.setFiles(await download.path())
  await page.getByText('recorded pace').waitFor()
  await bothDone()
  await eject()

  await drop(page, `\uFEFF${await readFile(await download.path(), 'utf8')}\r\n`)
  await page.getByText('Cassette dropped.json').waitFor()
  await bothDone()
  expect(await page.getByText('Stand-ins').count()).toBe(0)
  expect(model.requests).toHaveLength(4)
})

test(`another app's cassette plays with labelled stand-ins, and a bad file changes nothing`, async () => {
  const schema = { type: 'object', properties: { pattern: { type: 'string' } } }
  const grep = defineTool({ name: 'grep', schema, execute: () => '<i>3 hits</i>' })
  const script = [{ toolCalls: [{ toolName: 'grep', args: { pattern: 'x', why: 'y' } }] }, 'Found.']
  const model = recordModel(scriptedModel(script, { delayMs: 20 }))
  await run(defineAgent({ name: 'other', model, tools: [grep] }), 'Where is x?')
  const { page, complaints, waiting, early } = await open()

  await drop(page, JSON.stringify(model.cassette))
  await page.getByText('Stand-ins play grep').waitFor()
  await page.getByText('Where is x?').waitFor()
  await Promise.all([early.reaches('Done'), waiting.reaches('Done')])

  await drop(page, JSON.stringify(model.cassette).slice(0, -9))
  await page.getByRole('alert').getByText('not valid JSON').waitFor()
  expect(complaints.splice(0)).toEqual([expect.stringContaining('400')])
  expect(await early.run.textContent()).toContain('<i>3 hits</i>')
})
