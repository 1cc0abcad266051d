mod actions;
mod addresses;
mod rules;
mod saved;
mod sheets;
mod typing;
