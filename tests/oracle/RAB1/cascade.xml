<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>RAB</boostType>
    <minHitRate>9.9500000476837158e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>1</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>1</featSize>
    <mode>ALL</mode></featureParams>
  <stageNum>2</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>14</maxWeakCount>
      <stageThreshold>-9.3563503026962280e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 3 1.2663282454013824e-01</internalNodes>
          <leafValues>
            -5.3538876771926880e-01 7.0969712734222412e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 5 -3.4615598618984222e-02</internalNodes>
          <leafValues>
            3.4084638953208923e-01 -5.0543779134750366e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 12 -1.6518399119377136e-01</internalNodes>
          <leafValues>
            1.2943336963653564e+00 -7.1453891694545746e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 0 -1.2490106746554375e-02</internalNodes>
          <leafValues>
            -3.2987198233604431e-01 2.3517866432666779e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 22 -7.3805704712867737e-02</internalNodes>
          <leafValues>
            1.9488826394081116e-01 -3.3795309066772461e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 4 9.5892697572708130e-02</internalNodes>
          <leafValues>
            -2.1224905550479889e-01 3.7166449427604675e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 8 -3.0199444293975830e-01</internalNodes>
          <leafValues>
            2.4166578054428101e-01 -2.8525781631469727e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 1 1.9439537823200226e-01</internalNodes>
          <leafValues>
            -5.6709777563810349e-02 8.4068572521209717e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 11 -5.7609699666500092e-02</internalNodes>
          <leafValues>
            6.6734683513641357e-01 -1.2327770143747330e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 23 -1.5393212437629700e-01</internalNodes>
          <leafValues>
            4.5843735337257385e-01 -1.4000052213668823e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 7 4.0837369859218597e-02</internalNodes>
          <leafValues>
            1.2857782840728760e-01 -4.5340487360954285e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 21 -1.4619408175349236e-02</internalNodes>
          <leafValues>
            3.6149170994758606e-01 -2.0408271253108978e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 31 -2.2928616404533386e-01</internalNodes>
          <leafValues>
            1.4579434394836426e+00 -8.7004154920578003e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 24 -2.9297072440385818e-02</internalNodes>
          <leafValues>
            1.9110502302646637e-01 -3.8477849960327148e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>18</maxWeakCount>
      <stageThreshold>-1.0070590972900391e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 2 1.0557910054922104e-01</internalNodes>
          <leafValues>
            -4.4690895080566406e-01 4.8254045844078064e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 20 -1.3420388102531433e-01</internalNodes>
          <leafValues>
            4.3911397457122803e-01 -2.5155451893806458e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 16 4.8219282180070877e-02</internalNodes>
          <leafValues>
            -2.8705462813377380e-01 3.5657909512519836e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 6 -1.5931215137243271e-02</internalNodes>
          <leafValues>
            -4.7252255678176880e-01 1.6961020231246948e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 10 -6.7713782191276550e-02</internalNodes>
          <leafValues>
            3.1466996669769287e-01 -1.6610017418861389e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 25 -1.8913595005869865e-02</internalNodes>
          <leafValues>
            -3.5126718878746033e-01 1.9804300367832184e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 17 -6.7779473960399628e-02</internalNodes>
          <leafValues>
            6.1847579479217529e-01 -1.0866691172122955e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 14 3.9208883047103882e-01</internalNodes>
          <leafValues>
            -1.3921736180782318e-01 4.3510496616363525e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 28 -3.6510092020034790e-01</internalNodes>
          <leafValues>
            6.3611191511154175e-01 -1.0664021223783493e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 18 3.8557074964046478e-02</internalNodes>
          <leafValues>
            1.0637941211462021e-01 -4.7822263836860657e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 9 -3.5297355055809021e-01</internalNodes>
          <leafValues>
            6.7380791902542114e-01 -1.2139916419982910e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 30 6.0204952955245972e-02</internalNodes>
          <leafValues>
            1.1254394054412842e-01 -5.0586420297622681e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 15 -2.7525264024734497e-01</internalNodes>
          <leafValues>
            -1.3022640943527222e+00 5.4721936583518982e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 13 -3.4788778424263000e-01</internalNodes>
          <leafValues>
            2.0155189931392670e-01 -2.9105547070503235e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 19 -2.7701568603515625e-01</internalNodes>
          <leafValues>
            5.3980332612991333e-01 -9.2020496726036072e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 27 -2.1509388461709023e-02</internalNodes>
          <leafValues>
            -1.7004589736461639e-01 3.0346977710723877e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 29 5.3066533058881760e-02</internalNodes>
          <leafValues>
            1.0205602645874023e-01 -5.9743154048919678e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 26 8.9944407343864441e-02</internalNodes>
          <leafValues>
            -6.2357164919376373e-02 1.0479409694671631e+00</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 4 4 -1.</_>
        <_>
          0 1 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 2 -1.</_>
        <_>
          2 1 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 3 -1.</_>
        <_>
          2 1 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 4 -1.</_>
        <_>
          2 1 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 4 -1.</_>
        <_>
          3 2 3 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 6 -1.</_>
        <_>
          0 5 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 8 4 -1.</_>
        <_>
          2 4 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 5 2 -1.</_>
        <_>
          0 5 5 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 5 6 3 -1.</_>
        <_>
          2 5 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 0 3 5 -1.</_>
        <_>
          2 0 1 5 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 6 6 -1.</_>
        <_>
          1 4 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 4 1 -1.</_>
        <_>
          3 2 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 3 4 -1.</_>
        <_>
          1 5 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 3 7 -1.</_>
        <_>
          3 0 1 7 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 6 6 -1.</_>
        <_>
          4 2 2 2 9.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 3 3 -1.</_>
        <_>
          2 1 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 6 2 -1.</_>
        <_>
          2 1 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 2 1 -1.</_>
        <_>
          2 1 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 2 2 1 -1.</_>
        <_>
          2 2 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 2 6 2 -1.</_>
        <_>
          4 2 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 4 6 -1.</_>
        <_>
          2 5 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 3 1 2 -1.</_>
        <_>
          2 4 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 3 3 2 -1.</_>
        <_>
          3 3 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 5 6 1 -1.</_>
        <_>
          4 5 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 1 3 1 -1.</_>
        <_>
          4 1 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 3 3 4 -1.</_>
        <_>
          3 4 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 5 2 2 -1.</_>
        <_>
          3 5 1 1 2.</_>
        <_>
          4 6 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 7 3 1 -1.</_>
        <_>
          4 7 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 1 3 5 -1.</_>
        <_>
          5 1 1 5 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 2 1 6 -1.</_>
        <_>
          4 5 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 0 2 8 -1.</_>
        <_>
          6 0 1 8 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 3 2 3 -1.</_>
        <_>
          5 4 2 1 2.</_></rects>
      <tilted>0</tilted></_></features></cascade>
</opencv_storage>
