//! Playing the mixer from an audio worklet, so that music neither wakes the page nor waits for it.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::{Array, Math, Uint8Array};
use web_sys::{AudioContext, AudioContextOptions, AudioWorkletNode, AudioWorkletNodeOptions};

use super::dom::{Program, document};
use crate::sound::{Mix, Mixer, RATE, Sound};

#[derive(Serialize, Deserialize)]
enum Message {
    Play(Sound),
    Set(Mix),
}

/// The worklet's side. It has no way to read text, so messages come as bytes.
#[wasm_bindgen]
pub struct Loudspeaker(Mixer);

#[wasm_bindgen]
impl Loudspeaker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Mixer::new(Math::random().to_bits()))
    }

    pub fn hear(&mut self, message: &[u8]) {
        match serde_json::from_slice(message) {
            Ok(Message::Play(sound)) => self.0.play(sound),
            Ok(Message::Set(mix)) => self.0.set(mix),
            Err(_) => {}
        }
    }

    /// The mixer's block is as long as a worklet's.
    pub fn fill(&mut self, left: &mut [f32], right: &mut [f32]) {
        for ((left, right), frame) in left.iter_mut().zip(right).zip(self.0.next_block()) {
            *left = frame.x;
            *right = frame.y;
        }
    }
}

/// The page's side. Where there are no worklets, as over plain HTTP, it stays silent.
pub(super) struct Speaker {
    program: Program,
    context: Option<AudioContext>,
    output: Rc<Output>,
}

struct Output {
    node: OnceCell<AudioWorkletNode>,
    mix: Cell<Mix>,
}

impl Output {
    fn send(&self, message: &Message) -> Option<()> {
        let bytes = Uint8Array::from(&*serde_json::to_vec(message).ok()?);
        self.node.get()?.port().ok()?.post_message(&bytes).ok()
    }

    async fn connect(&self, context: &AudioContext, program: &Program) -> Result<(), JsValue> {
        JsFuture::from(context.audio_worklet()?.add_module(&program.script)?).await?;
        let options = AudioWorkletNodeOptions::new();
        options.set_output_channel_count(&Array::of1(&2.into()));
        options.set_processor_options(Some(&Array::of1(&program.module)));
        let node = AudioWorkletNode::new_with_options(context, "tautline", &options)?;
        node.connect_with_audio_node(&context.destination())?;
        let _ = self.node.set(node);
        self.send(&Message::Set(self.mix.get()));
        Ok(())
    }
}

impl Speaker {
    pub fn new(program: Program) -> Self {
        let output = Output { node: OnceCell::new(), mix: Mix::SILENT.into() };
        Self { program, context: None, output: output.into() }
    }

    pub fn play(&self, sound: Sound) {
        self.output.send(&Message::Play(sound));
    }

    pub fn set(&self, mix: Mix) {
        self.output.mix.set(mix);
        self.output.send(&Message::Set(mix));
        self.rest_or_resume();
    }

    /// A browser allows sound only after a key, a tap or a gamepad's button.
    pub fn wake(&mut self) {
        if self.context.is_none() && self.is_wanted() {
            let options = AudioContextOptions::new();
            options.set_sample_rate(RATE as f32);
            let Ok(context) = AudioContext::new_with_context_options(&options) else { return };
            self.context = Some(context.clone());
            let (output, program) = (self.output.clone(), self.program.clone());
            spawn_local(async move { drop(output.connect(&context, &program).await) });
        }
        self.rest_or_resume();
    }

    /// It rests while the page is hidden or muted.
    pub fn rest_or_resume(&self) {
        if let Some(context) = &self.context {
            let _ = if self.is_wanted() { context.resume() } else { context.suspend() };
        }
    }

    fn is_wanted(&self) -> bool {
        let mix = self.output.mix.get();
        mix.music_volume + mix.effects_volume > 0.0 && !document().hidden()
    }
}
