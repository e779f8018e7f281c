"""Saves three tiny random models beside this script, each with what transformers computes from it.

Run it with pytorch-cpu, transformers and safetensors installed. config.json names the version.
"""
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import LlamaConfig, LlamaForCausalLM

PROMPT_LENGTH = 5
NEW_TOKENS = 12


def save(name, dtype, shard_size, **settings):
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=40, hidden_size=16, intermediate_size=24, num_hidden_layers=2, num_attention_heads=4, **settings
    )
    model = LlamaForCausalLM(config)
    # Large enough that attention is far from uniform, and that no norm's scale is 1.
    for weight in model.parameters():
        torch.nn.init.normal_(weight, mean=1 if weight.dim() == 1 else 0, std=0.4)
    folder = Path(__file__).parent / name
    model.to(dtype).save_pretrained(folder, max_shard_size=shard_size)
    (folder / "generation_config.json").unlink()

    model = LlamaForCausalLM.from_pretrained(folder, dtype=torch.float32)
    text = torch.randint(config.vocab_size, (1, 24))
    save_answers(name, model, text)
    return model, text


def round_to_int8(model):
    for weight in model.parameters():
        if weight.dim() == 2:
            scales = weight.data.abs().amax(1, keepdim=True) / 127
            weight.data = (weight.data / scales).round() * scales


def save_answers(name, model, text):
    prompt = text[:, :PROMPT_LENGTH]
    with torch.no_grad():
        expected = {
            "text": text[0].int(),
            "logits": model(text).logits[0],
            "greedy": model.generate(
                prompt, attention_mask=torch.ones_like(prompt), max_new_tokens=NEW_TOKENS, do_sample=False
            )[0, PROMPT_LENGTH:].int(),
        }
    save_file(expected, Path(__file__).parent / f"{name}.safetensors")
    print(name, expected["greedy"].tolist())


save("plain", torch.float32, "1GB", eos_token_id=None)
save("half", torch.float16, "1GB", eos_token_id=None)
sharded, its_text = save(
    "sharded",
    torch.bfloat16,
    "6KB",
    num_key_value_heads=2,
    head_dim=8,
    tie_word_embeddings=True,
    rms_norm_eps=0.01,
    eos_token_id=[2, 3],
    rope_parameters={
        "rope_type": "llama3",
        "rope_theta": 100.0,
        "factor": 8.0,
        "low_freq_factor": 1.0,
        "high_freq_factor": 4.0,
        "original_max_position_embeddings": 32,
    },
)
round_to_int8(sharded)
save_answers("sharded-int8", sharded, its_text)
