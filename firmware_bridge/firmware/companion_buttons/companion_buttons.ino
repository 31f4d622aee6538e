// Table Companion button board, wire protocol version 1, for the Uno, Nano, Leonardo and Pro Micro.
// Each button goes between its pin and ground; each lamp is an LED with a resistor, to ground.

#include <avr/eeprom.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <util/atomic.h>

const uint8_t BUTTONS = 8;

#if defined(__AVR_ATmega32U4__)
// The only pins with an interrupt that both the Leonardo and the Pro Micro bring out.
const uint8_t BUTTON_PINS[BUTTONS] = {2, 3, 7, 8, 9, 10, 0, 1};
const uint8_t LAMP_PINS[BUTTONS] = {4, 5, 6, A0, A1, A2, A3, 14};

static inline uint8_t buttonsDown() {
  uint8_t d = ~PIND, e = ~PINE, b = ~PINB;
  return (d >> 1 & 1) | (d & 1) << 1 | (e >> 6 & 1) << 2 | (b >> 4 & 7) << 3 | (d >> 2 & 3) << 6;
}
#else
const uint8_t BUTTON_PINS[BUTTONS] = {2, 3, 4, 5, 6, 7, 8, 9};
const uint8_t LAMP_PINS[BUTTONS] = {10, 11, 12, 13, A0, A1, A2, A3};

static inline uint8_t buttonsDown() { return ~(PIND >> 2 | PINB << 6); }
#endif

const uint32_t STEADY_MICROS = 20000;  // a button is armed after this long up
const uint32_t GRAZE_MICROS = 3000;    // how long a contact too short to read waits for its button
const uint8_t QUEUE_SIZE = 32, RESENT = 8, LONGEST_LINE = 40;

// Everything leaves through one queue, so a pong follows every press with an earlier stamp.
struct Event {
  char kind;
  uint8_t number;
  uint32_t stamp;
};
static void report(const Event &event);  // or the Arduino tools declare it above Event
Event queue[QUEUE_SIZE];
volatile uint8_t queueHead, queueTail;

volatile uint8_t armed, stirred, lastDown;
volatile bool grazed;
volatile uint32_t grazeStamp;
uint32_t upSince[BUTTONS];

uint32_t boardId;
Event sent[RESENT];
uint8_t count, kept, held, toResend;
uint8_t lampModes[BUTTONS], lampsLit;

char outgoing[LONGEST_LINE], incoming[LONGEST_LINE];
uint8_t outLength, outSent, inLength;

static uint8_t queued() { return queueHead - queueTail; }

// Call with interrupts off.
static void enqueue(char kind, uint8_t number, uint32_t stamp) {
  if (queued() < QUEUE_SIZE) queue[queueHead++ % QUEUE_SIZE] = {kind, number, stamp};
}

// The pins share an interrupt, and a bouncing contact may be open again before it is read. Such a graze
// keeps its stamp for the button that closes next, unless a button that is not armed may have caused it.
// It could as well be that of a button which closes after that, so this one is stamped a photo finish behind.
static void onEdge() {
  uint8_t down = buttonsDown();
  uint32_t now = micros();
  uint8_t pressed = down & armed;
  if (pressed) {
    uint32_t stamp = grazed && now - grazeStamp < GRAZE_MICROS ? grazeStamp : now;
    armed &= ~pressed;
    grazeStamp += 4;  // one step of micros()
    for (uint8_t button = 0, rest = pressed; rest; button++, rest >>= 1) {
      if (rest & 1) enqueue('P', button, stamp);
    }
  } else if (down == lastDown && armed == 0xFF && !grazed) {
    grazed = true;
    grazeStamp = now;
  }
  stirred |= down | lastDown;
  lastDown = down;
}

ISR(PCINT0_vect) { onEdge(); }
#if !defined(__AVR_ATmega32U4__)
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));
#endif

static uint8_t crc8(const char *text, uint8_t length) {
  uint8_t crc = 0;
  while (length--) {
    crc ^= *text++;
    for (uint8_t bit = 0; bit < 8; bit++) crc = crc & 0x80 ? crc << 1 ^ 0x07 : crc << 1;
  }
  return crc;
}

static void writeHex(uint32_t value, uint8_t digits) {
  for (uint8_t place = digits; place--; value >>= 4) outgoing[outLength + place] = "0123456789ABCDEF"[value & 15];
  outLength += digits;
}

static void field(uint32_t value, uint8_t digits = 0) {
  outgoing[outLength++] = ' ';
  writeHex(value, digits ? digits : value > 15 ? 2 : 1);
}

static void beginLine(char kind) {
  outgoing[0] = kind;
  outLength = 1;
  outSent = 0;
}

static void endLine() {
  uint8_t crc = crc8(outgoing, outLength);
  outgoing[outLength++] = '*';
  writeHex(crc, 2);
  outgoing[outLength++] = '\n';
}

static void pressLine(uint8_t number) {
  beginLine('P');
  field(number);
  field(sent[number % RESENT].number);
  field(sent[number % RESENT].stamp, 8);
  endLine();
}

static void report(const Event &event) {
  if (event.kind == '!') {
    toResend = kept;
  } else if (event.kind == 'P') {
    sent[++count % RESENT] = event;
    if (kept < RESENT) kept++;
    held |= 1 << event.number;
    pressLine(count);
  } else {
    beginLine(event.kind);
    field(event.number);
    if (event.kind == 'R') held &= ~(1 << event.number);
    if (event.kind == 'T') {
      field(event.stamp, 8);
      field(count);
      field(held);
    }
    if (event.kind == 'H') {
      field(boardId, 8);
      field(BUTTONS);
      field(32);
      field(count);
    }
    endLine();
  }
}

// Never waits for the wire, since a ping must be stamped as soon as it has come.
static void speak() {
  if (outSent < outLength) {
    int room = Serial.availableForWrite();
    uint8_t left = outLength - outSent, length = room < left ? room : left;
    if (length) Serial.write(outgoing + outSent, length);
    outSent += length;
  } else if (toResend) {
    pressLine(count - --toResend);
  } else if (queued()) {
    Event event;
    ATOMIC_BLOCK(ATOMIC_FORCEON) { event = queue[queueTail++ % QUEUE_SIZE]; }
    report(event);
  }
}

static void obeyLine() {
  uint8_t length = inLength - (inLength && incoming[inLength - 1] == '\r');
  if (length < 8 || incoming[length - 3] != '*' || incoming[0] != 'L' || incoming[1] != ' ') return;
  incoming[length] = 0;
  char *end;
  uint8_t crc = strtoul(incoming + length - 2, &end, 16);
  if (end != incoming + length || crc != crc8(incoming, length - 3)) return;
  uint32_t button = strtoul(incoming + 2, &end, 16);
  if (*end != ' ') return;
  uint32_t mode = strtoul(end, &end, 16);
  if (button < BUTTONS && mode <= 2) lampModes[button] = mode;
}

// Half of the queue is kept free for the buttons. A graze holds pings back, as it may yet be a press.
static void listen() {
  while (!grazed && queued() < QUEUE_SIZE / 2 && Serial.available()) {
    uint8_t byte = Serial.read();
    if (byte & 0x80 || byte == '?' || byte == '!') {
      ATOMIC_BLOCK(ATOMIC_FORCEON) {
        if (byte & 0x80) enqueue('T', byte & 0x7F, micros());
        else enqueue(byte == '?' ? 'H' : '!', 1, 0);
      }
    } else if (byte == '\n') {
      obeyLine();
      inLength = 0;
    } else if (inLength < LONGEST_LINE - 1) {
      incoming[inLength++] = byte;
    }
  }
}

static void debounce() {
  ATOMIC_BLOCK(ATOMIC_FORCEON) {
    if (grazed && micros() - grazeStamp >= GRAZE_MICROS) grazed = false;
  }
  if (armed == 0xFF) return;
  uint32_t now = micros();
  for (uint8_t button = 0, bit = 1; bit; button++, bit <<= 1) {
    if (armed & bit) continue;
    ATOMIC_BLOCK(ATOMIC_FORCEON) {
      if ((stirred | buttonsDown()) & bit) {
        stirred &= ~bit;
        upSince[button] = now;
      } else if (now - upSince[button] >= STEADY_MICROS && queued() < QUEUE_SIZE - BUTTONS) {
        armed |= bit;
        enqueue('R', button, 0);
      }
    }
  }
}

static void shine() {
  bool blink = millis() & 256;
  for (uint8_t button = 0, bit = 1; bit; button++, bit <<= 1) {
    bool lit = lampModes[button] == 1 || (lampModes[button] == 2 && blink);
    if (lit != bool(lampsLit & bit)) {
      digitalWrite(LAMP_PINS[button], lit);
      lampsLit ^= bit;
    }
  }
}

volatile bool barked;
ISR(WDT_vect) { barked = true; }

// The watchdog has an oscillator of its own, so counting against it gives each chip other numbers.
static uint32_t randomId() {
  uint32_t id = 2166136261UL;
  MCUSR = 0;
  for (uint8_t round = 0; round < 12; round++) {
    barked = false;
    ATOMIC_BLOCK(ATOMIC_FORCEON) {
      wdt_reset();
      WDTCSR = _BV(WDCE) | _BV(WDE);
      WDTCSR = _BV(WDIE);
    }
    uint16_t spins = 0;
    while (!barked && ++spins) {}
    wdt_disable();
    id = (id ^ spins ^ (uint32_t)analogRead(A0) << 16) * 16777619UL;
  }
  return id;
}

// Stored with its complement, so that blank or foreign EEPROM is never taken for an id.
static uint32_t loadId() {
  uint32_t *cells = (uint32_t *)(E2END + 1 - 8);
  uint32_t id = eeprom_read_dword(cells);
  if (eeprom_read_dword(cells + 1) != ~id) {
    id = randomId();
    eeprom_update_dword(cells, id);
    eeprom_update_dword(cells + 1, ~id);
  }
  return id;
}

void setup() {
  for (uint8_t pin : BUTTON_PINS) pinMode(pin, INPUT_PULLUP);
  boardId = loadId();
  for (uint8_t pin : LAMP_PINS) pinMode(pin, OUTPUT);
  Serial.begin(115200);
  delay(2);  // long wires take a moment to be pulled up
  noInterrupts();
  held = lastDown = buttonsDown();
  armed = ~held;
  enqueue('H', 1, 0);
  for (uint8_t pin : BUTTON_PINS) {
    if (digitalPinToPCICR(pin)) {
      *digitalPinToPCICR(pin) |= _BV(digitalPinToPCICRbit(pin));
      *digitalPinToPCMSK(pin) |= _BV(digitalPinToPCMSKbit(pin));
    } else {
      attachInterrupt(digitalPinToInterrupt(pin), onEdge, CHANGE);
    }
  }
  interrupts();
}

void loop() {
  listen();
  speak();
  listen();
  debounce();
  listen();
  shine();
#if !defined(__AVR_ATmega32U4__)  // there, a byte over USB raises no interrupt that would wake us
  noInterrupts();
  if (!queued() && !toResend && outSent == outLength && !Serial.available()) {
    sleep_enable();
    interrupts();
    sleep_cpu();
    sleep_disable();
  }
  interrupts();
#endif
}
