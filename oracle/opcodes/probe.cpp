// LLVM's description of each AMDGPU opcode, its printer and its assembler, for ctypes.
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCParsedAsmOperand.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

using namespace llvm;

// These are in LLVM's static libraries, whose headers are not installed.
namespace llvm::AMDGPU {
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t opcode, int16_t index);
struct MIMGBaseOpcodeInfo;
const MIMGBaseOpcodeInfo *getMIMGBaseOpcode(unsigned opcode);
}

namespace {

struct Catcher : MCStreamer {
  MCInst caught;
  explicit Catcher(MCContext &context) : MCStreamer(context) {}
  void emitInstruction(const MCInst &instruction, const MCSubtargetInfo &) override { caught = instruction; }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
};

// The parser keeps its errors to itself and its heirs.
struct Errors : MCAsmParser {
  static std::string first(MCAsmParser &parser) {
    auto &errors = parser.*&Errors::PendingErrors;
    return errors.empty() ? "" : errors[0].Msg.str().str();
  }
};

struct Machine {
  MCTargetOptions options;
  SourceMgr sources;
  MCRegisterInfo *registers;
  MCInstrInfo *opcodes;
  MCSubtargetInfo *gpu;
  MCInstPrinter *printer;
  MCCodeEmitter *emitter;
  MCDisassembler *disassembler;
  Catcher *catcher;
  MCAsmParser *parser;
  MCTargetAsmParser *assembler;
  std::string answer;
};

std::string printed(Machine &machine, const MCInst &instruction) {
  std::string text;
  raw_string_ostream out(text);
  machine.printer->printInst(&instruction, 0, "", *machine.gpu, out);
  return StringRef(text).trim().str();
}

const char *answer(Machine &machine, json::Value value) {
  machine.answer.clear();
  raw_string_ostream(machine.answer) << value;
  return machine.answer.c_str();
}

json::Array names(Machine &machine, ArrayRef<MCPhysReg> registers) {
  json::Array list;
  for (MCPhysReg each : registers) list.push_back(machine.registers->getName(each));
  return list;
}

// A negative operand is a register's number.
MCInst built(int opcode, ArrayRef<int64_t> operands) {
  MCInst instruction;
  instruction.setOpcode(opcode);
  for (int64_t value : operands)
    instruction.addOperand(value < 0 ? MCOperand::createReg(-value) : MCOperand::createImm(value));
  return instruction;
}

std::string encoded(Machine &machine, const MCInst &instruction) {
  SmallVector<char, 32> bytes;
  SmallVector<MCFixup, 2> fixups;
  machine.emitter->encodeInstruction(instruction, bytes, fixups, *machine.gpu);
  return toHex(StringRef(bytes.data(), bytes.size()), true);
}

// The opcode, then the operands.
std::vector<int64_t> flattened(const MCInst &instruction) {
  std::vector<int64_t> all{instruction.getOpcode()};
  for (const MCOperand &operand : instruction)
    all.push_back(operand.isReg() ? -int64_t(operand.getReg().id()) : operand.isImm() ? operand.getImm() : 0);
  return all;
}

using Parsed = SmallVector<std::unique_ptr<MCParsedAsmOperand>, 16>;

bool parses(Machine &machine, const char *line, Parsed &operands) {
  machine.parser->getLexer().setBuffer(line);
  machine.parser->getLexer().Lex();
  AsmToken mnemonic = machine.parser->getTok();
  machine.parser->Lex();
  ParseInstructionInfo info;
  return !machine.assembler->parseInstruction(info, mnemonic.getString(), mnemonic, operands) &&
         !machine.parser->hasPendingError();
}

uint64_t decoded(Machine &machine, ArrayRef<uint8_t> bytes, MCInst &instruction) {
  uint64_t size;
  return machine.disassembler->getInstruction(instruction, size, bytes, 0, nulls()) ? size : 0;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

Machine *open_machine(const char *cpu, const char *features) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  LLVMInitializeAMDGPUDisassembler();
  Triple triple("amdgcn-amd-amdhsa");
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  auto *m = new Machine;
  m->options.MCNoWarn = true;
  m->sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(""), SMLoc());
  m->registers = target->createMCRegInfo(triple);
  m->opcodes = target->createMCInstrInfo();
  m->gpu = target->createMCSubtargetInfo(triple, cpu, features);
  MCAsmInfo *info = target->createMCAsmInfo(*m->registers, triple, m->options);
  auto *context = new MCContext(triple, info, m->registers, m->gpu, &m->sources, &m->options);
  context->setObjectFileInfo(target->createMCObjectFileInfo(*context, true));
  m->printer = target->createMCInstPrinter(triple, 0, *info, *m->opcodes, *m->registers);
  m->emitter = target->createMCCodeEmitter(*m->opcodes, *context);
  // Asking for a disassembler of GFX6 or GFX7 ends the process.
  bool is_old = StringRef(cpu).starts_with("gfx6") || StringRef(cpu).starts_with("gfx7");
  m->disassembler = is_old ? nullptr : target->createMCDisassembler(*m->gpu, *context);
  m->catcher = new Catcher(*context);
  target->createNullTargetStreamer(*m->catcher);
  m->parser = createMCAsmParser(m->sources, *context, *m->catcher, *info);
  m->assembler = target->createMCAsmParser(*m->gpu, *m->parser, *m->opcodes, m->options);
  m->parser->setTargetParser(*m->assembler);
  return m;
}

// Every real opcode, every register, and every class of registers.
const char *describe(Machine *m) {
  json::Array opcodes, registers, classes;
  for (unsigned number = 0; number < m->opcodes->getNumOpcodes(); number++) {
    const MCInstrDesc &opcode = m->opcodes->get(number);
    if (opcode.isPseudo() || opcode.getSize() == 0) continue;
    json::Array operands, image;
    for (auto [index, operand] : enumerate(opcode.operands()))
      operands.push_back(json::Array{int(AMDGPU::getOperandIdxName(number, index)), operand.RegClass,
                                     operand.isLookupRegClassByHwMode(), operand.OperandType,
                                     opcode.getOperandConstraint(index, MCOI::TIED_TO)});
    if (auto *facts = reinterpret_cast<const uint8_t *>(AMDGPU::getMIMGBaseOpcode(number)))
      for (int at = 4; at < 20; at++) image.push_back(facts[at]);
    opcodes.push_back(json::Array{number, m->opcodes->getName(number), opcode.getNumDefs(), opcode.getFlags(),
                                  opcode.TSFlags, std::move(operands), names(*m, opcode.implicit_uses()),
                                  names(*m, opcode.implicit_defs()), std::move(image)});
  }
  for (unsigned number = 0; number < m->registers->getNumRegs(); number++)
    registers.push_back(m->registers->getName(number));
  for (const MCRegisterClass &each : m->registers->regclasses())
    classes.push_back(json::Array{m->registers->getRegClassName(&each), json::Array(ArrayRef(each.begin(), each.end()))});
  return answer(*m, json::Array{std::move(opcodes), std::move(registers), std::move(classes)});
}

// The class that a GPU and wave size give an operand whose class depends on them.
int class_by_mode(Machine *m, int index) {
  return m->opcodes->getRegClassByHwModeTable(m->gpu->getHwMode(MCSubtargetInfo::HwMode_RegInfo))[index];
}

const char *print(Machine *m, int opcode, const int64_t *operands, int count) {
  m->answer = printed(*m, built(opcode, ArrayRef(operands, count)));
  return m->answer.c_str();
}

const char *encode(Machine *m, int opcode, const int64_t *operands, int count) {
  m->answer = encoded(*m, built(opcode, ArrayRef(operands, count)));
  return m->answer.c_str();
}

// Any error. If bytes are written, then also those, the opcode with its operands, and the text, between tabs.
const char *assemble(Machine *m, const char *line) {
  Parsed operands;
  unsigned opcode;
  uint64_t where;
  SMLoc start = SMLoc::getFromPointer(line);
  bool refused = !parses(*m, line, operands) ||
                 m->assembler->matchAndEmitInstruction(start, opcode, operands, *m->catcher, where, false);
  m->answer = Errors::first(*m->parser);
  m->parser->clearPendingErrors();
  if (refused) return m->answer.c_str();
  const MCInst &instruction = m->catcher->caught;
  raw_string_ostream out(m->answer);
  out << '\t' << encoded(*m, instruction) << '\t';
  for (int64_t number : flattened(instruction)) out << number << ' ';
  out << '\t' << printed(*m, instruction);
  return m->answer.c_str();
}

// The mnemonic that the assembler takes this one for, in quotes.
const char *resolve(Machine *m, const char *mnemonic) {
  Parsed operands;
  parses(*m, mnemonic, operands);
  m->parser->clearPendingErrors();
  m->answer.clear();
  raw_string_ostream out(m->answer);
  operands[0]->print(out, *m->parser->getContext().getAsmInfo());
  return m->answer.c_str();
}

// The size and the text, with a tab between. Empty if the bytes are no instruction.
const char *disassemble(Machine *m, const uint8_t *bytes, int count) {
  MCInst instruction;
  uint64_t size = decoded(*m, ArrayRef(bytes, count), instruction);
  m->answer = size ? std::to_string(size) + '\t' + printed(*m, instruction) : "";
  return m->answer.c_str();
}

// Leaves set those bits of `candidates` that the disassembler pays no heed to.
void keep_ignored(Machine *m, const uint8_t *bytes, uint8_t *candidates, int count) {
  MCInst plain;
  std::vector<uint8_t> flipped(bytes, bytes + count);
  bool is_known = m->disassembler && decoded(*m, flipped, plain);
  for (int bit = 0; bit < 8 * count; bit++) {
    uint8_t mask = 1 << bit % 8;
    if (!(candidates[bit / 8] & mask)) continue;
    MCInst other;
    flipped[bit / 8] ^= mask;
    if (!is_known || !decoded(*m, flipped, other) || flattened(other) != flattened(plain))
      candidates[bit / 8] ^= mask;
    flipped[bit / 8] ^= mask;
  }
}
}
